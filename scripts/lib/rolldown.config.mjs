// How js/ becomes dist/.
import { chmodSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { defineConfig } from "rolldown";
import { root } from "./process.mjs";

const source = join(root, "js");
const generated = process.env.SCANPAD_WASM ?? join(source, "wasm", "generated");

/** Each file of the command line keeps its path, for its tests. */
const commandLine = readdirSync(join(source, "cli"), { recursive: true, encoding: "utf8" })
  .filter((name) => name.endsWith(".ts"))
  .map((name) => `cli/${name.replaceAll("\\", "/").slice(0, -".ts".length)}`);
const entries = ["index", "onnx", "rewrite", "library", ...commandLine];

/** @type {import("rolldown").Plugin} */
const wasm = {
  name: "wasm",
  resolveId(name) {
    if (!name.includes("wasm/generated/") && !name.startsWith("./generated/")) return null;
    return join(generated, basename(name).replace(/\.js$/, ".ts"));
  },
  generateBundle() {
    const copies = {
      "wasm/scanpad.wasm": join(generated, "scanpad.wasm"),
      "wasm/scanpad.d.wasm.ts": join(source, "wasm", "scanpad.d.wasm.ts"),
    };
    // tsc does not copy declarations, though those that it writes refer to them.
    const declarations = readdirSync(generated)
      .filter((name) => name.includes(".d."))
      .map((name) => [`wasm/generated/${name}`, join(generated, name)]);
    for (const [fileName, path] of [...Object.entries(copies), ...declarations])
      this.emitFile({ type: "asset", fileName, source: readFileSync(String(path)) });
  },
  writeBundle: () => chmodSync(join(root, "dist", "cli", "main.js"), 0o755),
};

export default defineConfig({
  input: Object.fromEntries(entries.map((name) => [name, join(source, `${name}.ts`)])),
  external: /^node:/,
  platform: "neutral",
  preserveEntrySignatures: "allow-extension",
  plugins: [wasm],
  output: {
    dir: join(root, "dist"),
    chunkFileNames: "chunks/[name].js",
    // Not minified: Node prints the whole line of an uncaught error. The declarations keep the comments.
    minifyInternalExports: false,
    comments: { jsdoc: false },
    // Loading the parts of an entry one by one would take longer than all the rest of starting up.
    codeSplitting: {
      includeDependenciesRecursively: false,
      groups: [
        { name: "cli", test: /[\\/]js[\\/](cli[\\/](?!main)|library)/ },
        { name: "rewrite", test: /[\\/](js|wasm|generated)[\\/]rewrite/ },
        // files.ts and protobuf.ts of js/onnx/io, which js/rewrite also imports, go in "direct".
        {
          name: "onnx",
          test: /[\\/](js[\\/]onnx(?![\\/]io[\\/](files|protobuf))|(wasm|generated)[\\/](engine|glue))/,
        },
        { name: "direct", test: /[\\/](js[\\/](index|core|scan|pad|sequences|image|onnx|wasm)|generated)/ },
      ],
    },
  },
});
