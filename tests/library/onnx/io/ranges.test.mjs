// How ranges of external data are asked for, and which answers are used.
import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { loadModel } from "scanpad/onnx";
import { refusal } from "../../../support/assertions.mjs";
import { assertRead, numbered, reading } from "../../support/external.mjs";
import { sending, serve } from "../../support/files.mjs";
import { MiB } from "../../support/sizes.mjs";

const file = numbered(4 * MiB);
const spaced = (count, step) => Array.from({ length: count }, (_, index) => [step * index + 64, 8]);

async function load(context, ranges, answer, otherFiles) {
  const { url, log } = await serve(context, { "m.onnx": reading(...ranges), "w.bin": answer, ...otherFiles });
  return { loaded: await loadModel(`${url}m.onnx`), requests: log.slice(1) };
}

// biome-ignore format: one row a line
const layouts = [
  ["40 tensors aligned to 4,096", spaced(40, 4096), ["bytes=64-159815"]],
  ["tensors aligned to 65,536", spaced(3, 65536), ["bytes=64-131143"]],
  ["tensors that overlap, out of order", [[40, 8], [0, 64], [60, 8], [40, 8]], ["bytes=0-67"]],
  ["two far groups", [[MiB, 8], [0, 8], [MiB + 100, 8], [16, 8]], ["bytes=0-23", "bytes=1048576-1048683"]],
];

for (const [name, ranges, asked] of layouts) {
  test(`the requests for ${name}`, async (context) => {
    const { loaded, requests } = await load(context, ranges, file);
    assertRead(loaded, file, ranges);
    assert.deepEqual(
      requests.map(({ headers }) => headers.range),
      asked,
    );
  });
}

/** Holds requests back until six are open, and a moment longer in case more come. */
function inBatches(total, alone) {
  const batches = [];
  let [held, seen] = [[], 0];
  const release = () => {
    batches.push(held.length);
    for (const send of held.splice(0)) send();
  };
  const answer = (response, request) => {
    held.push(() => sending(file)(response, request));
    if (++seen <= alone || held.length === 6 || seen === total) setTimeout(release, 30);
  };
  return { answer, batches };
}

test("far ranges are fetched six at a time, once the server has honoured one", async (context) => {
  const ranges = spaced(15, 2 ** 18);
  const { answer, batches } = inBatches(15, 1);
  assertRead((await load(context, ranges, answer)).loaded, file, ranges);
  assert.deepEqual(batches, [1, 6, 6, 2]);
});

test("many files are fetched six at a time", async (context) => {
  const ranges = spaced(14, 8).map((range, index) => [...range, `${index}.bin`]);
  const { answer, batches } = inBatches(14, 0);
  const files = Object.fromEntries(ranges.map(([, , name]) => [name, answer]));
  assertRead((await load(context, ranges, undefined, files)).loaded, file, ranges);
  assert.deepEqual(batches, [6, 6, 2]);
});

/** Answers a range with `[status, headers, body]`, and a request without one with the whole file. */
const partly = (answer) => (response, request) => {
  const [, first, last] = /(\d+)-(\d+)/.exec(request.headers.range) ?? [];
  if (!first) return response.end(file);
  const [status, headers, body] = answer(Number(first), Number(last) + 1);
  response.writeHead(status, { etag: '"1"', ...headers }).end(body);
};
const claim = (start, end, size = file.length) => ({ "content-range": `bytes ${start}-${end - 1}/${size}` });
const honest = (start, end, size) => [206, claim(start, end, size), file.subarray(start, end)];
const zipped = gzipSync(file, { level: 0 });

/** Name, answer, and whether the whole file must then be asked for. */
// biome-ignore format: one row a line
const servers = [
  ["does not know the file's size", (start, end) => honest(start, end, "*"), false],
  ["sends whole blocks", (start) => honest(start - 64, start + 4032), false],
  ["hides Content-Range", (start, end) => [206, {}, file.subarray(start, end)], true],
  ["hides Content-Range, and sends another range", (start, end) => [206, {}, file.subarray(start - 64, end - 64)], true],
  ["counts in other units", (start, end) => [206, { "content-range": "items 0-1/2" }, file.subarray(start + 4, end + 4)], true],
  ["sends a later range", (start, end) => honest(start + 4, end + 4), true],
  ["sends less than was asked for", (start) => honest(start, start + 4), true],
  ["sends the whole file under the range's name", (start, end) => [206, claim(start, end), file], true],
  ["sends a range with status 200", (start, end) => [200, claim(start, end), file.subarray(start)], true],
  ["sends a range of the compressed file", (start, end) => [206, { ...claim(start, end, zipped.length), "content-encoding": "gzip" }, zipped.subarray(start, end)], true],
];

for (const [name, answer, needsWhole] of servers) {
  test(`the right bytes come from a server that ${name}`, async (context) => {
    const ranges = spaced(3, MiB);
    const { loaded, requests } = await load(context, ranges, partly(answer));
    assertRead(loaded, file, ranges);
    assert.deepEqual(
      requests.map(({ headers }) => "range" in headers),
      needsWhole ? [true, false] : [true, true, true],
    );
  });
}

const page = Buffer.from("<!doctype html><p>Try later");

// biome-ignore format: one row a line
const failures = [
  ["never says what it sends", (response) => response.writeHead(206).end(file.subarray(0, 8)), "neither whole nor"],
  ["has no content", (response) => response.writeHead(204).end(), "neither whole nor"],
  ["has the file replaced meanwhile", partly((start, end) => honest(start, end, file.length + start)), "changed"],
  ["sends a page for a later range", partly((start, end) => (start < MiB ? honest(start, end) : [200, {}, page])), "HTML"],
  ["hangs up", (response) => response.writeHead(200).write(file.subarray(0, 70), () => response.destroy()), "cannot be fetched"],
];

for (const [name, answer, fact] of failures) {
  test(`no model comes from a server that ${name}`, (context) =>
    assert.rejects(load(context, spaced(3, MiB), answer), refusal("invalid-model", '"w.bin"', fact)));
}

const stored = gzipSync(file.map((byte, index) => (index % MiB < 128 ? byte : 0)));

/** Sends `stored` as an object store does: ranges count its compressed bytes, and a 416 has no encoding. */
function asStored(response, request) {
  const first = Number(/\d+/.exec(request.headers.range)?.[0] ?? 0);
  if (first < stored.length) sending(stored, { headers: { "content-encoding": "gzip" } })(response, request);
  else response.writeHead(416, { "content-range": `bytes */${stored.length}` }).end();
}

/** What a browser's `fetch` makes of a response from another origin. */
async function hidingEncoding(input, init) {
  const { body, status, headers } = await fetch(input, init);
  return new Response(body, {
    status,
    headers: [...headers].filter(([name]) => name !== "content-encoding"),
  });
}

async function failingToDecode(input, init) {
  if (init.headers.range) throw new TypeError("Failed to fetch");
  return fetch(input, init);
}

for (const client of [fetch, hidingEncoding, failingToDecode]) {
  test(`a file that is stored compressed is asked for whole, once, through ${client.name}`, async (context) => {
    for (const ranges of [[[0, 8]], spaced(3, MiB), spaced(3, MiB).slice(1)]) {
      const { url, log } = await serve(context, { "m.onnx": reading(...ranges), "w.bin": asStored });
      assertRead(await loadModel(`${url}m.onnx`, { fetch: client }), file, ranges);
      assert.equal(log.slice(1).filter(({ headers }) => !headers.range).length, 1);
    }
  });
}

test("a truncated file is asked for whole once, however many ranges it lacks", async (context) => {
  const { url, log } = await serve(context, { "m.onnx": reading(...spaced(9, MiB)), "w.bin": file });
  await assert.rejects(
    loadModel(`${url}m.onnx`),
    refusal("invalid-model", `has ${4 * MiB} bytes`, "truncated"),
  );
  assert.equal(log.slice(1).filter(({ headers }) => !headers.range).length, 1);
});

test("in a browser, and only there, the model and the data are revalidated, and later short ranges bypass the cache", async (context) => {
  const ranges = [...spaced(2, 2 ** 18), [2 * MiB, MiB]];
  const { url } = await serve(context, { "m.onnx": reading(...ranges), "w.bin": file });
  const cacheModes = async () => {
    const spy = context.mock.fn(fetch);
    await loadModel(`${url}m.onnx`, { fetch: spy });
    return spy.mock.calls.map((call) => call.arguments[1].cache ?? "default");
  };
  assert.deepEqual(await cacheModes(), ["default", "default", "default", "default"]);
  globalThis.isSecureContext = true;
  context.after(() => delete globalThis.isSecureContext);
  assert.deepEqual(await cacheModes(), ["default", "no-cache", "no-cache", "no-store", "no-cache"]);
});
