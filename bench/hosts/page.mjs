// @ts-check
// The half of a browser run that is inside page.html.
import { onnxruntimeWeb } from "../../toolchain/peers/index.mjs";
import { measure } from "../measure.mjs";

/** @import { Host, Request } from "../types.js" */

/** @type {Host} */
const host = {
  async readModel(file) {
    const response = await fetch(new URL(`../models/${file}`, import.meta.url));
    return new Uint8Array(await response.arrayBuffer());
  },
  tfjs: async () => Reflect.get(globalThis, "tf"),
  onnxruntimeWeb,
};

/** @param {Request} request */
export function measureInPage(request) {
  if (!crossOriginIsolated) throw new Error("the page is not isolated, so its clock is too coarse");
  return measure(host, request);
}
