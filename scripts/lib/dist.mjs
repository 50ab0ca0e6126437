// Builds the package, unless dist/ is up to date.
import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ensureDependencies } from "./dependencies.mjs";
import { root, run } from "./process.mjs";
import { whenChanged } from "./stamp.mjs";

export const COMMITTED_WASM = join(root, "js", "wasm", "generated");

/** @param {string[]} args */
export function tsc(args) {
  run(process.execPath, [join(root, "node_modules", "typescript", "bin", "tsc"), ...args]);
}

/** @param {string} folder */
function filesIn(folder) {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => /\.\w+$/.test(name))
    .sort()
    .map((name) => join(folder, name));
}

/**
 * Builds the npm package into dist/: rolldown writes the code, and tsc the declarations.
 * @param {string} wasmFolder stands in for js/wasm/generated
 */
export function ensureBuilt(wasmFolder = COMMITTED_WASM) {
  if (!["typescript", "rolldown"].every((name) => existsSync(join(root, "node_modules", name))))
    ensureDependencies(".");
  const dist = join(root, "dist");
  const configuration = join(root, "scripts", "lib", "rolldown.config.mjs");
  const settings = [configuration, join(root, "tsconfig.json")];
  const stamp = join(root, "build", "dist.stamp");

  mkdirSync(join(root, "build"), { recursive: true });
  if (!existsSync(dist)) writeFileSync(stamp, "");
  whenChanged(stamp, [...filesIn(join(root, "js")), ...filesIn(wasmFolder), ...settings], () => {
    writeFileSync(stamp, "");
    rmSync(dist, { recursive: true, force: true });
    const rolldown = join(root, "node_modules", "rolldown", "bin", "cli.mjs");
    run(process.execPath, [rolldown, "--config", configuration], {
      env: { ...process.env, SCANPAD_WASM: wasmFolder },
      stdio: ["ignore", "ignore", 2],
    });
    tsc(["--project", "."]);
  });
}
