// @ts-check
// Builds an earlier commit with its own scripts, so that the working tree can be raced against it.
import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { ensureDependencies } from "../scripts/lib/dependencies.mjs";
import { root, run } from "../scripts/lib/process.mjs";
import { whenChanged } from "../scripts/lib/stamp.mjs";

/**
 * The commit's full hash. Throws if git does not know it.
 * @param {string} revision
 */
export function resolveCommit(revision) {
  const args = ["rev-parse", "--verify", "--quiet", "--end-of-options", `${revision}^{commit}`];
  try {
    return execFileSync("git", args, { cwd: root, encoding: "utf8" }).trim();
  } catch (cause) {
    throw new Error(`--against takes a commit, but git does not know "${revision}"`, { cause });
  }
}

/**
 * Builds the commit around the wasm that it holds, once. Gives its dist/, from the project's root.
 * @param {string} commit a full hash
 */
export function buildBaseline(commit) {
  const folder = `build/baselines/${commit}`;
  const cwd = join(root, folder);
  mkdirSync(cwd, { recursive: true });
  whenChanged(join(cwd, ".built"), [], () => {
    run("git", ["archive", "--output", join(cwd, "source.tar"), commit]);
    run("tar", ["-xf", "source.tar"], { cwd });
    ensureDependencies(folder);
    run(process.execPath, ["scripts/build.mjs"], { cwd });
  });
  return `${folder}/dist`;
}
