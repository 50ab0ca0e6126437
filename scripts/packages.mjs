// Builds the package, and does nothing when that is up to date.
import {
  chmodSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { deflateRawSync } from "node:zlib";
import { ensureDependencies } from "./dependencies.mjs";
import { root, run } from "./process.mjs";
import { whenChanged } from "./stamp.mjs";

export const COMMITTED_WASM = join(root, "js", "wasm");

/** @param {string[]} args */
export function tsc(args) {
  run(process.execPath, [join(root, "node_modules", "typescript", "bin", "tsc"), ...args]);
}

/**
 * Builds the npm package into dist/.
 * @param {string} wasmFolder holds the wasm files and glue.js to build it around
 */
export function ensureBuilt(wasmFolder = COMMITTED_WASM) {
  if (!["typescript", "rolldown"].every((name) => existsSync(join(root, "node_modules", name))))
    ensureDependencies(".");
  const sources = readdirSync(join(root, "js"), { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".ts"))
    .sort()
    .map((name) => join(root, "js", name));
  const wasm = join(wasmFolder, "scanpad.wasm");
  const unpacker = join(wasmFolder, "unpack.wasm");
  const glue = join(wasmFolder, "glue.js");
  const dist = join(root, "dist");

  mkdirSync(join(root, "build"), { recursive: true });
  const inputs = [
    ...sources,
    wasm,
    unpacker,
    glue,
    join(root, "tsconfig.json"),
    fileURLToPath(import.meta.url),
  ];
  const stamp = join(root, "build", "dist.stamp");
  if (!existsSync(dist)) writeFileSync(stamp, "");
  whenChanged(stamp, inputs, () => {
    mkdirSync(join(dist, "wasm"), { recursive: true });
    cpSync(wasm, join(dist, "wasm", "scanpad.wasm"));
    cpSync(glue, join(dist, "wasm", "glue.js"));
    for (const name of ["glue.d.ts", "scanpad.d.wasm.ts"]) {
      cpSync(join(COMMITTED_WASM, name), join(dist, "wasm", name));
    }
    writeFileSync(
      join(dist, "wasm", "binary.js"),
      asEmbeddedModule(readFileSync(wasm), readFileSync(unpacker)),
    );
    tsc(["--project", "."]);
    bundleLibrary(dist);
    chmodSync(join(dist, "cli", "main.js"), 0o755);
  });
}

/**
 * Replaces library.js, and the modules behind it, with one file. Their declarations stay.
 * @param {string} dist
 */
function bundleLibrary(dist) {
  const library = join(dist, "library.js");
  const flags = ["--file", library, "--format", "esm", "--log-level", "warn"];
  run(process.execPath, [join(root, "node_modules", "rolldown", "bin", "cli.mjs"), library, ...flags], {
    stdio: ["ignore", "ignore", 2],
  });
  for (const folder of ["core", "direct", "onnx", "wasm"]) {
    for (const name of readdirSync(join(dist, folder)))
      if (name.endsWith(".js")) rmSync(join(dist, folder, name));
  }
}

/**
 * The module that embeds the wasm, in the form that js/wasm/unpack.ts reads.
 * @param {Buffer} bytes
 * @param {Buffer} unpacker
 */
function asEmbeddedModule(bytes, unpacker) {
  const packed = deflateRawSync(bytes, { level: 9 });
  let text = "";
  for (let bit = 0; bit < packed.length * 8; bit += 6) {
    const pair = (packed[bit >> 3] ?? 0) | ((packed[(bit >> 3) + 1] ?? 0) << 8);
    text += String.fromCharCode(63 + ((pair >> (bit & 7)) & 63));
  }
  // A call, because webpack's minifier would copy a plain literal to where it is read, and so double it.
  const literal = `/* @__PURE__ */ JSON.parse(${JSON.stringify(JSON.stringify(text))})`;
  return `export const size = ${bytes.length}, packed = ${literal}, unpacker = [${unpacker.join()}];\n`;
}
