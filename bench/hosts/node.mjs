// @ts-check
// Runs workloads in this process. A peer is imported only when it is first needed.
import { readFile } from "node:fs/promises";
import * as peers from "../../toolchain/peers/index.mjs";
import { measure } from "../measure.mjs";

/** @import { Engine, Host } from "../types.js" */

/** @type {Host} */
const host = { ...peers, readModel: (file) => readFile(new URL(`../models/${file}`, import.meta.url)) };

/** @returns {Engine} */
export const startNode = () => ({
  name: `Node ${process.versions.node}`,
  measure: (request) => measure(host, request),
  close: async () => {},
});
