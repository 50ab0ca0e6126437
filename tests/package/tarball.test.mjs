import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { npm } from "../../scripts/lib/process.mjs";
import { createApp, execute } from "./app.mjs";
import { testNode } from "./programs.mjs";

const app = createApp();
const installed = join(app, "node_modules", "scanpad");
const manifest = JSON.parse(readFileSync(join(installed, "package.json"), "utf8"));
const exportTargets = Object.values(manifest.exports).flatMap((to) =>
  typeof to === "string" ? to : Object.values(to),
);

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

/** The files that loading `file` loads, itself included. A declaration file names others by their ".js". */
function loadedBy(file, found = new Set()) {
  if (found.has(file)) return found;
  found.add(file);
  const extension = file.endsWith(".d.ts") ? ".d.ts" : ".js";
  for (const [, path] of readFileSync(file, "utf8").matchAll(/(?:from |import[ (])"(\.[^"]+)\.js"/g))
    loadedBy(join(dirname(file), path + extension), found);
  return found;
}

test("dist/ holds no code or declaration that nothing exported reaches", () => {
  const dist = join(installed, "dist");
  const entries = [...exportTargets.filter((path) => !path.includes("/wasm/")), manifest.bin.scanpad];
  const reached = new Set(entries.flatMap((path) => [...loadedBy(join(installed, path))]));
  const files = readdirSync(dist, { recursive: true }).filter((name) => /\.(js|d\.ts)$/.test(name));
  assert.deepEqual(
    files.filter((name) => !reached.has(join(dist, name))),
    [],
  );
});

test("scanpad/rewrite does not load the engine", () => {
  const loads = (entry) =>
    loadedBy(join(installed, "dist", entry)).has(join(installed, "dist/chunks/onnx.js"));
  assert.deepEqual([loads("onnx.js"), loads("rewrite.js")], [true, false]);
});

test("every file that the manifest exports exists", () => {
  // The pattern is for "scanpad.wasm?module", whose query must reach the bundler.
  for (const target of exportTargets)
    assert.ok(existsSync(join(installed, target.replace("*", "wasm"))), target);
});

test("installing needs no other package and no script", () => {
  const needs = ["dependencies", "optionalDependencies", "peerDependencies"].filter((key) => key in manifest);
  const scripts = ["preinstall", "install", "postinstall"].filter((key) => key in manifest.scripts);
  assert.deepEqual([...needs, ...scripts], []);
});

test("the installed command runs as a program", () => {
  assert.match(
    execute(...npm(["exec", "--offline", "--yes=false", "--", "scanpad", "--help"]), app).stdout,
    /inspect/,
  );
});

testNode(app, "this Node", process.execPath);
