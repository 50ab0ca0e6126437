// Skips work whose inputs have not changed.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";

/**
 * Runs `action` unless `stamp` shows that it has run on these same files.
 * @param {string} stamp
 * @param {string[]} files
 * @param {() => void} action
 */
export function whenChanged(stamp, files, action) {
  const hash = createHash("sha256");
  for (const file of files) hash.update(readFileSync(file));
  const digest = hash.digest("hex");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === digest) return;
  action();
  writeFileSync(stamp, digest);
}
