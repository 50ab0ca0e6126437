import { createApp } from "../app.mjs";
import { testPages } from "../pages.mjs";
import { BROWSERS } from "./tools.mjs";

const app = createApp();
for (const browser of BROWSERS) testPages(app, browser);
