// By default npm 12 installs nothing from a URL or from git. The install instructions must work on it, and
// so must a later `npm ci` with an empty cache.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, delimiter, dirname, join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { ensureEnvironment } from "../../../scripts/lib/toolchain.mjs";
import { importSource } from "../../../web/tests/source.mjs";
import { serveFolder } from "../../support/browsers.mjs";
import { copySources, createEmptyApp, execute, pack, reportOf, temporaryFolder } from "../app.mjs";
import { FROM_FILES } from "../expected.mjs";
import { program } from "./tools.mjs";

const scratch = temporaryFolder();
const bin = join(scratch, "bin");
mkdirSync(bin);
symlinkSync(join(ensureEnvironment("node-newest"), "bin", "node"), join(bin, "node"));
symlinkSync(program("npm"), join(bin, "npm"));

/** Runs a line in a shell in which `npm` is npm 12. Each run has a cache of its own, as a new machine has. */
function shell(line, cwd) {
  // An outer npm's project and permissions must not reach this one.
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^npm_(package|lifecycle|execpath|config_(local_prefix|allow))/i.test(name),
  );
  const env = {
    ...Object.fromEntries(inherited),
    PATH: `${bin}${delimiter}${process.env.PATH}`,
    npm_config_cache: mkdtempSync(join(scratch, "cache-")),
    npm_config_audit: "false",
    npm_config_update_notifier: "false",
    npm_config_noproxy: "127.0.0.1",
  };
  return promisify(execFile)("sh", ["-c", line], { cwd, env });
}

async function assertReinstalls(app) {
  rmSync(join(app, "node_modules"), { recursive: true });
  await shell("npm ci", app);
  assert.deepEqual(reportOf(process.execPath, ["import.js"], app), FROM_FILES);
}

test("npm 12: the demo page's commands install the tarball, and npm ci works once the site is gone", async () => {
  const { installCommands } = await importSource("install.ts");
  const [app, tarball] = [createEmptyApp(), pack()];
  assert.match((await shell("npm --version", app)).stdout, /^12\./);
  const site = await serveFolder(dirname(tarball));
  try {
    const url = new URL(basename(tarball), site.url);
    await assert.rejects(shell(`npm install ${url}`, app), /EALLOWREMOTE/);
    for (const line of installCommands(url).split("\n")) await shell(line, app);
  } finally {
    await site.close();
  }
  await assertReinstalls(app);
});

test("npm 12: with the README's line in .npmrc, a git URL installs and reinstalls", async () => {
  const repository = copySources();
  const identity = ["-c", "user.name=test", "-c", "user.email=test@localhost", "-c", "commit.gpgsign=false"];
  for (const args of [["init"], ["add", "."], ["commit", "--message", "The sources"]])
    execute("git", [...identity, ...args], repository);

  const app = createEmptyApp();
  const install = `npm install git+${pathToFileURL(repository)}`;
  await assert.rejects(shell(install, app), /EALLOWGIT/);
  writeFileSync(join(app, ".npmrc"), "allow-git=root\n");
  await shell(install, app);
  await assertReinstalls(app);
});
