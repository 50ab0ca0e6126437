import assert from "node:assert/strict";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { publint } from "publint";
import { findProgram, root } from "../../../scripts/lib/process.mjs";
import { copySources, createEmptyApp, execute, pack, reportOf, temporaryFolder } from "../app.mjs";
import { FROM_FILES } from "../expected.mjs";
import { MATRIX, program } from "./tools.mjs";

/** Node, git, and what git's own shell scripts call. */
const PROGRAMS = ["node", "npm", "git", "sh", "basename", "sed", "uname"];

const tarball = pack();

test("publint has no error, warning or suggestion", async () => {
  const { messages } = await publint({ pack: { tarball: new Uint8Array(readFileSync(tarball)).buffer } });
  assert.deepEqual(messages, []);
});

test("attw finds no problem with the types", () => {
  const args = [tarball, "--profile", "esm-only", "--no-definitely-typed"];
  assert.match(execute(program("attw"), args, MATRIX).stdout, /scanpad\/onnx/);
});

test("installs from a git URL with no compiler on PATH", () => {
  // npm builds a git dependency with its `prepare` script. That must be the only script that can run.
  assert.doesNotMatch(readFileSync(join(root, "package-lock.json"), "utf8"), /hasInstallScript/);

  const repository = copySources();
  const git = (...args) =>
    execute(
      "git",
      ["-c", "user.name=test", "-c", "user.email=test@localhost", "-c", "commit.gpgsign=false", ...args],
      repository,
    );
  git("init");
  git("add", ".");
  git("commit", "--message", "The sources");

  const bin = join(temporaryFolder(), "bin");
  mkdirSync(bin);
  for (const name of PROGRAMS) symlinkSync(findProgram([name]), join(bin, name));

  const app = createEmptyApp();
  execute("npm", ["install", "--no-audit", "--no-fund", `git+${pathToFileURL(repository)}`], app, {
    PATH: bin,
  });
  assert.deepEqual(reportOf(process.execPath, ["import.js"], app), FROM_FILES);
});
