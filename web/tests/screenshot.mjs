// Writes docs/demo.png from the built page: `npm run demo -- --build && node web/tests/screenshot.mjs`.
import { join } from "node:path";
import { root } from "../../scripts/lib/process.mjs";
import { launchBrowser, serveFolder } from "../../tests/support/browsers.mjs";

const server = await serveFolder(join(root, "web", "dist"));
const browser = await launchBrowser("chromium");
try {
  const page = await browser.newPage();
  await page.setViewport({ width: 1200, height: 1300, deviceScaleFactor: 1.5 });
  await page.goto(server.url, { waitUntil: "networkidle0" });
  // The install commands name this version and this run's port, which would be wrong for every reader.
  await page.$eval(".pitch", (pitch) => pitch.remove());
  await page.hover("#result tr:first-child td:nth-child(2)");
  const height = await page.$eval("#javascript", (card) => card.getBoundingClientRect().bottom + 14);
  await page.screenshot({ path: join(root, "docs", "demo.png"), clip: { x: 0, y: 0, width: 1200, height } });
} finally {
  await Promise.all([browser.close(), server.close()]);
}
