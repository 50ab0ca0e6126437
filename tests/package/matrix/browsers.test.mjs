import { BROWSER_NAMES } from "../../support/browsers.mjs";
import { createApp } from "../app.mjs";
import { testPages } from "../pages.mjs";

const app = createApp();
// ../browser.test.mjs runs the same pages in Chromium.
for (const browser of BROWSER_NAMES.filter((name) => name !== "chromium")) testPages(app, browser);
