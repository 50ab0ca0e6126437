// The tests of pages that use the installed files as they are, with no bundler.
import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { temporaryFolder } from "./app.mjs";
import { COMPUTED, FROM_THE_WEB, FROM_VIEWS, REFUSED_TO_COMPILE } from "./expected.mjs";
import { visitFolder } from "./visit.mjs";

const ENTRY_URLS = {
  scanpad: "/scanpad/dist/index.js",
  "scanpad/onnx": "/scanpad/dist/onnx.js",
  "scanpad/rewrite": "/scanpad/dist/rewrite.js",
};

const STRICT = { "content-security-policy": "script-src 'self' 'wasm-unsafe-eval'" };
const NO_WASM = { "content-security-policy": "script-src 'self'" };
const ISOLATED = {
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-embedder-policy": "require-corp",
};

const pageAndWorker = { page: FROM_THE_WEB, worker: FROM_THE_WEB };
const ramp = Array.from({ length: 512 }, (_, index) => index + 1);
const integrated = { computed: COMPUTED, samples: ramp };

const cases = [
  { name: "a module script and a Web Worker", script: "page", want: pageAndWorker },
  { name: "the same under a strict policy", script: "page", headers: STRICT, want: pageAndWorker },
  {
    name: "an AudioWorklet under a strict policy",
    script: "worklet-page",
    headers: STRICT,
    want: integrated,
  },
  { name: "an ImageData in and out", script: "canvas-page", want: [0, 0, 255, 255, 255, 0, 0, 255] },
  { name: "arrays of an iframe", script: "iframe-page", want: FROM_VIEWS },
  { name: "views of a SharedArrayBuffer", script: "shared-page", headers: ISOLATED, want: FROM_VIEWS },
  {
    name: "a policy that forbids wasm gives a clear error",
    script: "forbidden-page",
    headers: NO_WASM,
    tolerated: /Content.Security.Policy/,
    want: REFUSED_TO_COMPILE,
  },
];

const faults = [
  { name: "throwing", message: /thrown on purpose/ },
  { name: "rejecting", message: /rejected on purpose/ },
  { name: "warning", message: /warned on purpose/ },
];

/** Import maps reach neither workers nor worklets, so the scripts import the entries by URL. */
function createSite(app) {
  const site = temporaryFolder();
  cpSync(join(app, "public"), site, { recursive: true });
  cpSync(join(app, "node_modules", "scanpad"), join(site, "scanpad"), { recursive: true });
  for (const name of readdirSync(app).filter((file) => file.endsWith(".js"))) {
    const source = readFileSync(join(app, name), "utf8");
    const byUrl = source.replace(/"(scanpad(?:\/\w+)?)"/g, (_, entry) => `"${ENTRY_URLS[entry]}"`);
    writeFileSync(join(site, name), byUrl);
  }
  const html = readFileSync(join(app, "index.html"), "utf8");
  for (const script of [...cases.map(({ script }) => script), "faulty-page"]) {
    writeFileSync(join(site, `${script}.html`), html.replace("page.js", `${script}.js`));
  }
  return site;
}

export function testPages(app, browser) {
  const site = createSite(app);
  for (const { name, script, want, ...options } of cases) {
    test(`${browser}: ${name}`, async () => {
      assert.deepEqual(await visitFolder(browser, site, { path: `${script}.html`, ...options }), want);
    });
  }
  for (const { name, message } of faults) {
    test(`${browser}: ${name} would fail these tests`, () =>
      assert.rejects(visitFolder(browser, site, { path: `faulty-page.html?${name}` }), message));
  }
}
