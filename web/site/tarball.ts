// Puts the npm package into the site, since it is in no registry.
import { execSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Plugin } from "vite";
import { readText, root } from "./project.js";

const manifest: { name: string; version: string; files: string[] } = JSON.parse(readText("package.json"));

export const TARBALL = `${manifest.name}-${manifest.version}.tgz`;

/**
 * Packs a copy that has no scripts. In the project itself `npm pack` would run `prepare`, before npm 11
 * even with --ignore-scripts, and that deletes and rebuilds dist/ under whatever else is reading it.
 */
function pack(): Buffer {
  const copy = mkdtempSync(join(tmpdir(), "scanpad-pack-"));
  try {
    const listed = manifest.files.filter((pattern) => !pattern.startsWith("!"));
    for (const name of new Set(["README.md", "LICENSE", ...listed.map((path) => path.replace(/\/.*/, ""))])) {
      cpSync(join(root, name), join(copy, name), { recursive: true });
    }
    writeFileSync(join(copy, "package.json"), JSON.stringify({ ...manifest, scripts: undefined }, null, 2));
    // An outer npm's settings must not reach this one.
    execSync("npm pack --no-dry-run --pack-destination .", { cwd: copy, stdio: "pipe" });
    return readFileSync(join(copy, TARBALL));
  } finally {
    rmSync(copy, { recursive: true });
  }
}

export const tarball: Plugin = {
  name: "tarball",
  generateBundle() {
    this.emitFile({ type: "asset", fileName: TARBALL, source: pack() });
  },
};
