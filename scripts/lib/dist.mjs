// Builds the package, unless dist/ is up to date.
import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ensureBuildTools } from "./dependencies.mjs";
import { root, run } from "./process.mjs";
import { whenChanged } from "./stamp.mjs";

export const COMMITTED_WASM = join(root, "js", "wasm", "generated");

/** @param {string[]} args */
export function tsc(args) {
  run(process.execPath, [join(root, "node_modules", "typescript", "bin", "tsc"), ...args]);
}

/** @param {string} folder */
function sourcesIn(folder) {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => /\.\w+$/.test(name))
    .sort()
    .map((name) => join(folder, name));
}

/**
 * Checks the types of js/, and builds the npm package into dist/ and the internals for the tests into build/js.
 * @param {string} wasmFolder stands in for js/wasm/generated
 */
export function ensureBuilt(wasmFolder = COMMITTED_WASM) {
  ensureBuildTools();
  const outputs = ["dist", "build/js"].map((folder) => join(root, folder));
  const configuration = join(root, "scripts", "lib", "rolldown.config.mjs");
  const settings = [configuration, join(root, "tsconfig.json")];
  const stamp = join(root, "build", "dist.stamp");

  mkdirSync(join(root, "build"), { recursive: true });
  if (!outputs.every(existsSync)) writeFileSync(stamp, "");
  whenChanged(stamp, [...sourcesIn(join(root, "js")), ...sourcesIn(wasmFolder), ...settings], () => {
    writeFileSync(stamp, "");
    for (const folder of outputs) rmSync(folder, { recursive: true, force: true });
    tsc(["--project", ".", "--noEmit", "false", "--declaration", "--emitDeclarationOnly"]);
    const rolldown = join(root, "node_modules", "rolldown", "bin", "cli.mjs");
    run(process.execPath, [rolldown, "--config", configuration], {
      env: { ...process.env, SCANPAD_WASM: wasmFolder },
      stdio: ["ignore", "ignore", 2],
    });
  });
}
