import { findBrowser } from "../support/browsers.mjs";
import { createApp } from "./app.mjs";
import { testPages } from "./pages.mjs";

testPages(createApp(), findBrowser("chromium") ? "chromium" : "firefox");
