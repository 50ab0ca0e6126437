// A data file that changes during a load never gives a model that has ranges of two versions.
// tests/package/matrix/http-cache.test.mjs has the same with a browser's cache.
import assert from "node:assert/strict";
import { utimesSync, writeFileSync } from "node:fs";
import fs from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { loadModel } from "scanpad/onnx";
import { refusal } from "../../../support/assertions.mjs";
import { assertRead, numbered, reading } from "../../support/external.mjs";
import { folderOf, sending, serve } from "../../support/files.mjs";
import { MiB } from "../../support/sizes.mjs";

const OLD = numbered(MiB);
const NEW = Buffer.from(OLD).reverse();
const rangesFrom = (start) => [0, 2 ** 18, 2 ** 19].map((offset) => [start + offset, 8]);
const RANGES = rangesFrom(0);

const day = (number) => new Date(Date.UTC(2024, 0, number)).toUTCString();

/** Answers the first request with `first`, and all others with `later`. */
function switching(first, later) {
  let count = 0;
  return (response, request) => (count++ === 0 ? first : later)(response, request);
}

/** Name, the headers of version 1 or 2, and whether they allow ranges to be combined. */
// biome-ignore format: one row a line
const servers = [
  ["a strong ETag", (version) => ({ etag: `"${version}"` }), true],
  ["only Last-Modified", (version) => ({ etag: null, "last-modified": day(version) }), true],
  ["a weak ETag and Last-Modified", (version) => ({ etag: `W/"${version}"`, "last-modified": day(1) }), true],
  ["only a weak ETag", () => ({ etag: 'W/"1"' }), false],
  ["a file that was modified this second", () => ({ etag: null, "last-modified": day(1), date: day(1) }), false],
  ["no validator", () => ({ etag: null }), false],
];

for (const [name, headersOf, combines] of servers) {
  const [before, after] = [OLD, NEW].map((file, index) => sending(file, { headers: headersOf(index + 1) }));

  test(`weights are replaced during a load, on a server with ${name}`, async (context) => {
    const { url } = await serve(context, { "m.onnx": reading(...RANGES), "w.bin": switching(before, after) });
    assertRead(await loadModel(`${url}m.onnx`), NEW, RANGES);
  });

  test(`a server with ${name} is asked for ${combines ? "each range" : "one range"}`, async (context) => {
    const { url, log } = await serve(context, { "m.onnx": reading(...RANGES), "w.bin": before });
    assertRead(await loadModel(`${url}m.onnx`), OLD, RANGES);
    assert.deepEqual(
      log
        .slice(1)
        .map(({ headers }) => headers.range)
        .sort(),
      combines
        ? ["bytes=0-7", "bytes=262144-262151", "bytes=524288-524295"]
        : ["bytes=0-524295", "bytes=0-7"],
    );
  });
}

// biome-ignore format: one row a line
const redeployments = [
  ["a URL", (url) => url, sending(NEW)],
  ["a Request", (url) => new Request(url), sending(NEW)],
  ["a Response", (url) => fetch(url), sending(NEW)],
  ["a URL, with longer weights", (url) => url, sending(Buffer.concat([NEW, NEW]))],
  ["a URL, on a server that now ignores ranges", (url) => url, sending(NEW, { ranges: false })],
];

for (const [name, sourceOf, newWeights] of redeployments) {
  test(`new weights are read with their own model file, from ${name}`, async (context) => {
    const moved = rangesFrom(64);
    const { url } = await serve(context, {
      "m.onnx": switching(sending(reading(...RANGES)), sending(reading(...moved))),
      "w.bin": switching(sending(OLD), newWeights),
    });
    assertRead(await loadModel(sourceOf(`${url}m.onnx`)), NEW, moved);
  });
}

test("mirrors whose ETags differ still give a model", async (context) => {
  let count = 0;
  const mirrors = (response, request) =>
    sending(OLD, { headers: { etag: `"${count++ % 2}"` } })(response, request);
  const { url } = await serve(context, { "m.onnx": reading(...RANGES), "w.bin": mirrors });
  assertRead(await loadModel(`${url}m.onnx`), OLD, RANGES);
});

test("two spellings of a location are one file", async (context) => {
  const ranges = [
    [0, 8, "w.bin"],
    [2 ** 19, 8, "./w.bin"],
  ];
  const { url } = await serve(context, {
    "m.onnx": reading(...ranges),
    "w.bin": switching(sending(OLD), sending(NEW)),
  });
  assertRead(await loadModel(`${url}m.onnx`), NEW, ranges);
});

test("a file on disk that is overwritten during a load is refused", async (context) => {
  const folder = folderOf(context, { "m.onnx": reading(...RANGES), "w.bin": OLD });
  utimesSync(join(folder, "w.bin"), 1, 1);
  const { open } = fs;
  context.mock.method(fs, "open", async (path) => {
    const handle = await open(path);
    const read = handle.read.bind(handle);
    handle.read = (bytes, at, length, position) => {
      if (position > 0) writeFileSync(path, NEW);
      return read(bytes, at, length, position);
    };
    return handle;
  });
  await assert.rejects(loadModel(join(folder, "m.onnx")), refusal("invalid-model", '"w.bin"', "changed"));
});
