// Loads a module of the page that needs no browser.
import { join } from "node:path";
import { runnerImport } from "vite";
import { root } from "../../scripts/lib/process.mjs";

export async function importSource(path) {
  return (await runnerImport(join(root, "web", "src", path))).module;
}
