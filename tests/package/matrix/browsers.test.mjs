import { BROWSER_NAMES } from "../../support/browsers.mjs";
import { createApp } from "../app.mjs";
import { testPages } from "../pages.mjs";

const app = createApp();
for (const browser of BROWSER_NAMES) testPages(app, browser);
