// @ts-check
// The raw results of `--write`, kept as they come so that `--resume` can finish a run that failed.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../scripts/lib/process.mjs";

/** @import { HostName, Row } from "./types.js" */

const FOLDER = join(root, "build", "bench");

/** @param {HostName} host */
const pathOf = (host) => join(FOLDER, `${host}.json`);

export const deleteSavedRows = () => rmSync(FOLDER, { recursive: true, force: true });

/** @type {(host: HostName, rows: Row[]) => void} */
export function saveRows(host, rows) {
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(pathOf(host), JSON.stringify(rows));
}

/** @type {(host: HostName) => Row[]} */
export const savedRows = (host) =>
  existsSync(pathOf(host)) ? JSON.parse(readFileSync(pathOf(host), "utf8")) : [];
