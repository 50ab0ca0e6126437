// Running programs from the project's scripts.
import { spawnSync } from "node:child_process";
import { accessSync, constants, readdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));

/**
 * Runs a program in the project's root, and ends this script if it fails.
 * @param {string} command
 * @param {string[]} args
 * @param {import("node:child_process").SpawnSyncOptions} [options]
 */
export function run(command, args, options = {}) {
  const { status, error } = spawnSync(command, args, { cwd: root, stdio: "inherit", ...options });
  if (status !== 0) fail(`${command} ${args.join(" ")} failed${error ? `: ${error.message}` : ""}`);
}

/**
 * The program and arguments that run npm. On Windows npm is a batch file, which only cmd can start.
 * @param {string[]} args
 * @returns {[string, string[]]}
 */
export const npm = (args) => (process.platform === "win32" ? ["cmd", ["/c", "npm", ...args]] : ["npm", args]);

/**
 * The files in these folders and their subfolders whose names match, relative to the project's root.
 * @param {string[]} folders
 * @param {RegExp} pattern
 */
export const filesIn = (folders, pattern) =>
  folders
    .flatMap((folder) =>
      readdirSync(join(root, folder), { recursive: true, encoding: "utf8" }).map((name) =>
        join(folder, name),
      ),
    )
    .filter((path) => pattern.test(path))
    .sort();

/**
 * Runs the node:test files in these folders and their subfolders.
 * @param {string[]} folders
 */
export function runTests(...folders) {
  const files = filesIn(folders, /\.test\.mjs$/);
  run(process.execPath, ["--test", "--test-reporter=spec", ...files]);
}

/**
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  console.error(message);
  process.exit(1);
}

/**
 * The full path of the first of these programs that is on PATH.
 * @param {string[]} names
 */
export function findProgram(names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(isExecutable);
}

/** @param {string} path */
function isExecutable(path) {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
