// An app outside the checkout that has scanpad installed as a user would install it.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { BUILD_TOOLS, installedIn } from "../../scripts/lib/dependencies.mjs";
import { npm, root } from "../../scripts/lib/process.mjs";
import { externalTensor, model, node, tensor, value } from "../support/onnx.mjs";

export const FIXTURES = fileURLToPath(new URL("fixtures", import.meta.url));

const NOT_IN_A_CLONE = new Set([".git", ".toolchain", "build", "dist", "node_modules"]);

/** Without what an outer `npm test` or `node --test` sets, which would change how a child behaves. */
const USER_ENV = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(NODE_TEST_CONTEXT|npm_(package|lifecycle)_.*|npm_config_local_prefix)$/.test(name),
  ),
);

/** Runs a program that must succeed, and gives its `stdout` and `stderr`. */
export function execute(command, args, cwd, env = {}) {
  const options = { cwd, env: { ...USER_ENV, NO_COLOR: "1", ...env }, encoding: "utf8", timeout: 300_000 };
  const { status, error, stdout, stderr } = spawnSync(command, args, options);
  assert.equal(status, 0, `${command} ${args.join(" ")} failed: ${error ?? ""}\n${stdout}\n${stderr}`);
  return { stdout, stderr };
}

/** Runs a program that must print JSON and no warning. */
export function reportOf(command, args, cwd, env) {
  const { stdout, stderr } = execute(command, args, cwd, env);
  assert.equal(stderr, "");
  return JSON.parse(stdout);
}

/** A folder that lasts as long as this process. Its name has a space, as many users' paths do. */
export function temporaryFolder() {
  const folder = realpathSync.native(mkdtempSync(join(tmpdir(), "scanpad test-")));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** The sources as a clone has them. Packing rebuilds dist/, so it must not happen in the checkout. */
export function copySources() {
  const copy = temporaryFolder();
  cpSync(root, copy, {
    recursive: true,
    filter: (path) => path === root || !NOT_IN_A_CLONE.has(basename(path)),
  });
  return copy;
}

/** Makes a package that is installed under `owner` available in `folder` too. */
export function linkPackage(folder, name, owner) {
  const link = join(folder, "node_modules", name);
  mkdirSync(dirname(link), { recursive: true });
  symlinkSync(installedIn(owner, name), link, "junction");
}

/** The tarball's path. run.mjs packs it once for all the test files; one that is run alone packs its own. */
export function pack() {
  if (process.env.SCANPAD_TARBALL) return process.env.SCANPAD_TARBALL;
  const sources = copySources();
  for (const name of BUILD_TOOLS) linkPackage(sources, name, ".");
  const destination = temporaryFolder();
  execute(...npm(["pack", "--pack-destination", destination]), sources);
  return join(destination, readdirSync(destination)[0]);
}

/** Pads a row by reflection and then sums along it. */
function modelWith(pads) {
  return model({
    inputs: [value("x", "float32", [1, "length"])],
    initializers: [pads, tensor("axis", "int64", [], [1])],
    nodes: [
      node("Pad", ["x", "pads"], ["padded"], { mode: "reflect" }),
      node("CumSum", ["padded", "axis"], ["Σ"]),
    ],
    outputs: [value("Σ", "float32")],
  });
}

/** The app of fixtures/app with its models, and nothing installed. */
export function createEmptyApp() {
  const app = temporaryFolder();
  cpSync(join(FIXTURES, "app"), app, { recursive: true });
  writeFileSync(join(app, "package.json"), JSON.stringify({ name: "app", private: true, type: "module" }));

  const pads = BigInt64Array.of(0n, 1n, 0n, 2n);
  const files = {
    "whole.onnx": modelWith(tensor("pads", "int64", [4], pads)),
    "split.onnx": modelWith(externalTensor("pads", "int64", [4], { location: "split.onnx.data" })),
    "split.onnx.data": pads,
  };
  const models = join(app, "public", "models");
  mkdirSync(models, { recursive: true });
  for (const [name, bytes] of Object.entries(files)) writeFileSync(join(models, name), bytes);
  return app;
}

/** The app with the tarball installed, offline and without install scripts. */
export function createApp(tarball = pack()) {
  const app = createEmptyApp();
  execute(...npm(["install", "--offline", "--ignore-scripts", "--no-audit", "--no-fund", tarball]), app);
  return app;
}
