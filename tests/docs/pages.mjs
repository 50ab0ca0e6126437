// The pages whose examples are checked, and a project to check them in.
import assert from "node:assert/strict";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { root } from "../../scripts/lib/process.mjs";
import { findExamples } from "./examples.mjs";

export const PAGES = [
  "README.md",
  "docs/api.md",
  "docs/models.md",
  "docs/pictures.md",
  "docs/picture-recipes.md",
  "docs/recipes.md",
  "docs/rewrite.md",
  "docs/semantics.md",
  "docs/limits.md",
];

export function examplesOf(page) {
  const examples = findExamples(readFileSync(join(root, page), "utf8"));
  assert.notEqual(examples.length, 0);
  return examples;
}

/** A folder with scanpad and apache-arrow installed, and the models of fixtures/. It lasts until the tests end. */
export function createProject() {
  const folder = mkdtempSync(join(tmpdir(), "scanpad-docs-"));
  after(() => rmSync(folder, { recursive: true, force: true }));
  cpSync(join(root, "tests", "docs", "fixtures"), folder, { recursive: true });
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(root, join(folder, "node_modules", "scanpad"), "junction");
  const arrow = join("node_modules", "apache-arrow");
  symlinkSync(join(root, "toolchain", arrow), join(folder, arrow), "junction");
  return folder;
}
