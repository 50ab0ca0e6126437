// The npm packages of the project's tools. Each is pinned once, in one of these folders:
//   .                     builds the package. npm installs it for all who install from git, so it stays light
//   toolchain             the linter, and what `npm test` needs
//   toolchain/peers       the runtimes that the benchmark and the differential test compare with
//   web                   the demo page, and Vite
//   tests/package/matrix  the other runtimes, bundlers and frameworks that the tarball is tested with
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { npm, root, run } from "./process.mjs";
import { whenChanged } from "./stamp.mjs";

export const TOOL_FOLDERS = ["toolchain", "toolchain/peers", "web", "tests/package/matrix"];

/** The root's devDependencies. */
export const BUILD_TOOLS = Object.keys(createRequire(import.meta.url)("../../package.json").devDependencies);

/**
 * Installs the locked dependencies of the package in `folder`, without their install scripts.
 * @param {string} folder relative to the project's root
 */
export function ensureDependencies(folder) {
  const cwd = join(root, folder);
  // An outer npm's settings (--global, --dry-run, --omit) must not reach this install.
  const flags = [
    "--ignore-scripts",
    "--include=dev",
    "--no-global",
    "--no-dry-run",
    "--no-audit",
    "--no-fund",
    "--loglevel=error",
  ];
  whenChanged(join(cwd, "node_modules", ".locked"), [join(cwd, "package-lock.json")], () =>
    run(...npm(["ci", ...flags]), { cwd, stdio: ["ignore", 2, 2] }),
  );
}

/** Installs the root's devDependencies, unless npm has done so already, as it has when it runs `prepare`. */
export function ensureBuildTools() {
  if (!BUILD_TOOLS.every((name) => existsSync(installedIn(".", name)))) ensureDependencies(".");
}

/**
 * Loads a package that is installed in `folder`, from anywhere in the project.
 * @param {string} folder relative to the project's root
 * @param {string} name
 */
export const requireFrom = (folder, name) => createRequire(join(root, folder, "package.json"))(name);

/**
 * The path of something that is installed in `folder`, such as ".bin/vite".
 * @param {string} folder relative to the project's root
 * @param {string} path
 */
export const installedIn = (folder, path) => join(root, folder, "node_modules", path);
