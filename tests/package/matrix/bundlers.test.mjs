// Each bundler at its default settings: no warning, and a bundle that works in every browser.
import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import webpack from "webpack";
import { installedIn, requireFrom } from "../../../scripts/lib/dependencies.mjs";
import { BROWSER_NAMES } from "../../support/browsers.mjs";
import { createApp, execute, reportOf, temporaryFolder } from "../app.mjs";
import { FROM_FILES, FROM_THE_WEB } from "../expected.mjs";
import { visit, visitFolder } from "../visit.mjs";

const esbuild = requireFrom("toolchain", "esbuild");
const vite = requireFrom("web", "vite");

/** The page imports all of every entry, which is past the size at which bundlers give a hint. */
const PAGE_KILOBYTES = 1800;

const app = createApp();
const want = { page: FROM_THE_WEB, worker: FROM_THE_WEB };

function addStaticFiles(site) {
  cpSync(join(app, "public"), site, { recursive: true });
  cpSync(join(app, "index.html"), join(site, "index.html"));
}

async function webpackMessages(config) {
  const { errors, warnings } = (await promisify(webpack)({ context: app, ...config })).toJson(
    "errors-warnings",
  );
  return [...errors, ...warnings].map(({ message }) => message);
}

function withWebpack(mode, site) {
  addStaticFiles(site);
  const performance = { maxAssetSize: PAGE_KILOBYTES * 1000, maxEntrypointSize: PAGE_KILOBYTES * 1000 };
  return webpackMessages({ mode, entry: { page: "./page.js" }, output: { path: site }, performance });
}

async function withEsbuild(options) {
  const { warnings } = await esbuild.build({ absWorkingDir: app, bundle: true, format: "esm", ...options });
  return warnings.map(({ text }) => text);
}

/** Each writes a site into a folder and gives its warnings. */
const bundlers = {
  "vite build": (site) => {
    const config = join(temporaryFolder(), "vite.config.mjs");
    writeFileSync(config, `export default { build: { chunkSizeWarningLimit: ${PAGE_KILOBYTES} } };`);
    const { stdout, stderr } = execute(
      installedIn("web", ".bin/vite"),
      ["build", "--config", config, "--outDir", site, "--emptyOutDir", "--logLevel", "info"],
      app,
    );
    return [stderr, ...stdout.split("\n").filter((line) => /warn|\(!\)/i.test(line))].filter(Boolean);
  },
  "webpack for production": (site) => withWebpack("production", site),
  "webpack for development": (site) => withWebpack("development", site),
  esbuild: (site) => {
    addStaticFiles(site);
    return withEsbuild({ entryPoints: ["page.js", "worker.js"], minify: true, outdir: site });
  },
};

for (const [name, bundle] of Object.entries(bundlers)) {
  test(name, async (t) => {
    const site = temporaryFolder();
    const warnings = await bundle(site);
    await t.test("gives no warning", () => assert.deepEqual(warnings, []));
    for (const browser of BROWSER_NAMES) {
      await t.test(`runs in ${browser}`, async () =>
        assert.deepEqual(await visitFolder(browser, site), want),
      );
    }
  });
}

test("webpack gives no hint on size for an app that scans and pads", async () => {
  const source = `import { cumsum, pad } from "scanpad";
    Object.assign(globalThis, { cumsum, pad });`;
  writeFileSync(join(app, "usual.js"), source);
  const config = { mode: "production", entry: "./usual.js", output: { path: temporaryFolder() } };
  assert.deepEqual(await webpackMessages(config), []);
});

// Next.js's edge runtime has a rule like this one, which needs the query to survive `exports`.
test("webpack resolves scanpad.wasm?module to the file, with its query", async () => {
  writeFileSync(join(app, "edge.js"), 'import url from "scanpad/scanpad.wasm?module"; console.log(url);');
  const path = temporaryFolder();
  const rules = [{ test: /\.wasm$/, resourceQuery: /module/, type: "asset/resource" }];
  const output = { path, assetModuleFilename: "[name][ext]" };
  assert.deepEqual(
    await webpackMessages({ mode: "none", entry: "./edge.js", output, module: { rules } }),
    [],
  );
  assert.ok(WebAssembly.validate(readFileSync(join(path, "scanpad.wasm"))));
});

test("vite dev", async (t) => {
  const warnings = [];
  const note = (message) => warnings.push(message);
  const customLogger = { ...vite.createLogger("silent"), warn: note, warnOnce: note, error: note };
  const server = await vite.createServer({ root: app, customLogger, server: { host: "127.0.0.1", port: 0 } });
  t.after(() => server.close());
  await server.listen();
  for (const browser of BROWSER_NAMES) {
    await t.test(`runs in ${browser}`, async () => {
      assert.deepEqual(await visit(browser, server.resolvedUrls.local[0]), want);
    });
  }
  await t.test("gives no warning", () => assert.deepEqual(warnings, []));
});

test("esbuild for Node gives one file that runs with no node_modules", async () => {
  const outfile = join(temporaryFolder(), "bundle.mjs");
  assert.deepEqual(await withEsbuild({ entryPoints: ["import.js"], platform: "node", outfile }), []);
  assert.deepEqual(reportOf(process.execPath, [outfile], app), FROM_FILES);
});

test("esbuild makes a classic script of every entry", async () => {
  assert.deepEqual(await withEsbuild({ entryPoints: ["web.js"], format: "iife", write: false }), []);
});
