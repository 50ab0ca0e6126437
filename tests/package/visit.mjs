// Opens a page of fixtures/app in a real browser and takes its report.
import { after } from "node:test";
import { launchBrowser, serveFolder } from "../support/browsers.mjs";

const REPORT = "report ";
const PATIENCE_MS = 120_000;
const browsers = new Map();

after(async () => {
  for (const { value: browser } of await Promise.allSettled(browsers.values())) await browser?.close();
});

/**
 * Fails on any error or warning in the console, but for those that match `tolerated`.
 */
export async function visit(name, url, tolerated) {
  if (!browsers.has(name)) browsers.set(name, launchBrowser(name));
  const page = await (await browsers.get(name)).newPage();
  let timer;
  let loading;
  try {
    return await new Promise((resolve, reject) => {
      const complain = (text) => tolerated?.test(text) || reject(new Error(`${name}: ${text}`));
      timer = setTimeout(() => reject(new Error(`${name}: ${url} gave no report`)), PATIENCE_MS);
      page.on("pageerror", (error) => complain(String(error)));
      page.on("console", (message) => {
        const text = message.text();
        if (text.startsWith(REPORT)) resolve(JSON.parse(text.slice(REPORT.length)));
        else if (["error", "warn"].includes(message.type())) complain(text);
      });
      loading = page.goto(url, { timeout: PATIENCE_MS }).catch(reject);
    });
  } finally {
    clearTimeout(timer);
    // WebKit's driver crashes if a window is closed while it loads.
    await loading;
    await page.close();
  }
}

/** Serves `folder` for the length of one visit. */
export async function visitFolder(name, folder, { path = "", headers, tolerated } = {}) {
  const server = await serveFolder(folder, { headers });
  try {
    return await visit(name, server.url + path, tolerated);
  } finally {
    await server.close();
  }
}
