// @ts-check
// Runs workloads in a headless browser.
import { root } from "../../scripts/lib/process.mjs";
import { launchBrowser, serveFolder } from "../../tests/support/browsers.mjs";

/** @import { Request, Session } from "../types.js" */

const TITLES = { chromium: "Chromium", firefox: "Firefox", webkit: "WebKitGTK" };

/** Runs in the page. @type {(url: string, request: Request) => Promise<unknown>} */
const measureThere = async (url, request) => (await import(url)).measureInPage(request);

/** Isolation gives the page a finer clock, and gives the peers their threads. */
const headers = {
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-embedder-policy": "require-corp",
};

/**
 * @param {keyof typeof TITLES} name
 * @returns {Promise<Session>}
 */
export async function startBrowser(name) {
  const browser = await launchBrowser(name);
  const server = await serveFolder(root, { headers });
  const page = await browser.newPage();
  await page.goto(`${server.url}bench/hosts/page.html`);
  const script = `${server.url}bench/hosts/page.mjs`;
  const version = (await browser.version()).split("/")[1];
  return {
    name: `${TITLES[name]} ${version}`,
    measure: (request) => page.evaluate(measureThere, script, request),
    async close() {
      await browser.close();
      await server.close();
    },
  };
}
