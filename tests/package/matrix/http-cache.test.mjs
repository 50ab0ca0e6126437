// loadModel against a real browser's HTTP cache, redirects and referrers.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { root } from "../../../scripts/lib/process.mjs";
import { numbered, reading } from "../../library/support/external.mjs";
import { sending, serve } from "../../library/support/files.mjs";
import { MiB } from "../../library/support/sizes.mjs";
import { launchBrowser } from "../../support/browsers.mjs";

const typed = (type, bytes) => sending(Buffer.from(bytes), { headers: { "content-type": type } });
const cached = (bytes, headers) =>
  sending(bytes, { headers: { "cache-control": "max-age=3600", ...headers } });

const SITE = { "": typed("text/html", "<!doctype html>") };
for (const name of readdirSync(join(root, "dist"), { recursive: true }).filter((each) =>
  each.endsWith(".js"),
))
  SITE[`dist/${name}`] = typed("text/javascript", readFileSync(join(root, "dist", name)));

const OLD = numbered(4 * MiB);
const NEW = Buffer.from(OLD).reverse();

/** Two short ranges, and one that is long enough to be cached. */
const rangesFrom = (start) => [
  [start, 8],
  [start + MiB, 8],
  [start + 2 * MiB, MiB],
];
const startsOf = (file, ranges) => ranges.map(([offset]) => [...file.subarray(offset, offset + 8)]);

/** Runs in the page. Gives the first bytes of each tensor, or the error's code. */
async function loadInPage(init) {
  const { loadModel } = await import("/dist/onnx.js");
  try {
    const model = await loadModel(init ? new Request("m.onnx", init) : "m.onnx");
    return Object.values(model.run({})).map(({ data }) => [...data.subarray(0, 8)]);
  } catch (error) {
    return error.code;
  }
}

const VALIDATORS = {
  "an ETag": () => ({}),
  "no validator": () => ({ etag: null }),
  "Last-Modified": (day) => ({ etag: null, "last-modified": new Date(Date.UTC(2024, 0, day)).toUTCString() }),
};

for (const name of ["chromium", "firefox"]) {
  let launched;
  after(async () => (await launched)?.close());

  /** A page on a new server, whose `files` the test may replace. */
  async function open(context, own) {
    const files = { ...SITE, ...own };
    const { url, log } = await serve(context, files);
    launched ??= launchBrowser(name);
    const page = await (await launched).newPage();
    context.after(() => page.close());
    await page.goto(url);
    const requests = () => log.filter(({ path }) => path in own);
    return { files, requests, load: (init) => page.evaluate(loadInPage, init) };
  }

  for (const [validator, headersOf] of Object.entries(VALIDATORS)) {
    test(`${name}: a warm cache does not mix two deployments that have ${validator}`, async (context) => {
      const deployment = (day, start, weights) => ({
        "m.onnx": cached(reading(...rangesFrom(start)), headersOf(day)),
        "w.bin": cached(weights, headersOf(day)),
      });
      const { files, load } = await open(context, deployment(1, 0, OLD));
      assert.deepEqual(await load(), startsOf(OLD, rangesFrom(0)));
      Object.assign(files, deployment(2, 64, NEW));
      assert.deepEqual(await load(), startsOf(NEW, rangesFrom(64)));
    });
  }

  const bytes = reading(...rangesFrom(0));

  test(`${name}: a warm cache does not mix old weights with new ones of the same size`, async (context) => {
    const { files, load } = await open(context, { "m.onnx": cached(bytes), "w.bin": cached(OLD) });
    assert.deepEqual(await load(), startsOf(OLD, rangesFrom(0)));
    files["w.bin"] = cached(NEW);
    assert.deepEqual(await load(), startsOf(NEW, rangesFrom(0)));
  });

  test(`${name}: a Request's referrer policy and cache mode apply to every request`, async (context) => {
    const { requests, load } = await open(context, { "m.onnx": cached(bytes), "w.bin": cached(OLD) });
    for (let round = 0; round < 2; round++) await load({ referrerPolicy: "no-referrer", cache: "no-store" });
    assert.deepEqual(
      requests().map(({ headers }) => headers.referer),
      Array(8).fill(undefined),
    );
  });

  test(`${name}: redirect: "error" applies to the data`, async (context) => {
    const store = await serve(context, {});
    const moved = (response) => response.writeHead(302, { location: `${store.url}w.bin` }).end();
    const { load } = await open(context, { "m.onnx": bytes, "w.bin": moved });
    assert.equal(await load({ redirect: "error", headers: { "x-api-key": "k" } }), "invalid-model");
    assert.deepEqual(store.log, []);
  });
}
