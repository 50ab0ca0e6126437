// @ts-check
// The half of a browser run that is inside page.html.
import { measure } from "../measure.mjs";

/** @param {import("../types.js").Request} request */
export function measureInPage(request) {
  if (!crossOriginIsolated) throw new Error("the page is not isolated, so its clock is too coarse");
  return measure(request);
}
