import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { createApp, execute } from "./app.mjs";
import { testNode } from "./programs.mjs";

const app = createApp();
const installed = join(app, "node_modules", "scanpad");
const manifest = JSON.parse(readFileSync(join(installed, "package.json"), "utf8"));

test("the tarball holds the build, the manual and its example, and nothing else", () => {
  assert.deepEqual(readdirSync(installed).sort(), [
    "CHANGELOG.md",
    "LICENSE",
    "NOTICES.md",
    "README.md",
    "dist",
    "docs",
    "examples",
    "package.json",
  ]);
});

test("every file that the manifest exports exists", () => {
  const targets = Object.values(manifest.exports).flatMap((to) =>
    typeof to === "string" ? to : Object.values(to),
  );
  // The pattern is for "scanpad.wasm?module", whose query must reach the bundler.
  for (const target of targets) assert.ok(existsSync(join(installed, target.replace("*", "wasm"))), target);
});

test("installing needs no other package and no script", () => {
  const needs = ["dependencies", "optionalDependencies", "peerDependencies"].filter((key) => key in manifest);
  const scripts = ["preinstall", "install", "postinstall"].filter((key) => key in manifest.scripts);
  assert.deepEqual([...needs, ...scripts], []);
});

test("the installed command runs as a program", () => {
  assert.match(execute(join(app, "node_modules", ".bin", "scanpad"), ["--help"], app).stdout, /inspect/);
});

testNode(app, "this Node", process.execPath);
