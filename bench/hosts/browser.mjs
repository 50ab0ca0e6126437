// @ts-check
// Runs workloads in a headless browser.
import { root } from "../../scripts/process.mjs";
import { launchBrowser, serveFolder } from "../../tests/support/browsers.mjs";

/** @import { Engine } from "../types.js" */

/** Isolation gives the page a finer clock, and gives the peers their threads. */
const headers = {
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-embedder-policy": "require-corp",
};

/**
 * @param {"chromium" | "firefox"} name
 * @returns {Promise<Engine>}
 */
export async function startBrowser(name) {
  const browser = await launchBrowser(name);
  const server = await serveFolder(root, { headers });
  const page = await browser.newPage();
  await page.goto(`${server.url}bench/hosts/page.html`);
  const script = `${server.url}bench/hosts/page.mjs`;
  const version = (await browser.version()).split("/")[1];
  return {
    name: `${name === "firefox" ? "Firefox" : "Chromium"} ${version}`,
    measure: (request) =>
      page.evaluate(async (url, request) => (await import(url)).measureInPage(request), script, request),
    async close() {
      await browser.close();
      await server.close();
    },
  };
}
