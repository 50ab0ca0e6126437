// What a failed download leaves in a data file's place is refused by name, and real weights are not.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { loadModel, parseModel } from "scanpad/onnx";
import { refusal } from "../../../support/assertions.mjs";
import { assertRead, numbered, reading } from "../../support/external.mjs";
import { folderOf, sending, serve } from "../../support/files.mjs";

const answering = async (context, bytes, answer) =>
  loadModel(`${(await serve(context, { "m.onnx": bytes, "w.bin": answer })).url}m.onnx`);

const byteByByte = (file) => (response) => {
  for (const byte of file) response.write(Uint8Array.of(byte));
  response.end();
};

/** Each loads the model `bytes` with `file` as its data. */
const PLACES = {
  "passed in": async (_, bytes, file) => parseModel(bytes, { externalData: { "w.bin": file } }),
  "on disk": (context, bytes, file) =>
    loadModel(join(folderOf(context, { "m.onnx": bytes, "w.bin": file }), "m.onnx")),
  "on a server with ranges": (context, bytes, file) => answering(context, bytes, sending(file)),
  "on a server without ranges": (context, bytes, file) => answering(context, bytes, byteByByte(file)),
  "on a server that hides Content-Range": (context, bytes, file) =>
    answering(context, bytes, sending(file, { headers: { "content-range": null } })),
};

const PAGE = `<head><title>Größe</title></head><body>${"<p>Home</p>".repeat(200)}</body>`;

// biome-ignore format: one row a line
const errorPages = [
  ["a Git LFS pointer", `version https://git-lfs.github.com/spec/v1\noid sha256:${"0".repeat(64)}\nsize 12345\n`, "LFS"],
  ["a page", `<!doctype html>${PAGE}`, "HTML"],
  ["a page after a byte order mark and blank lines", `\ufeff${"\r\n".repeat(50)}<HTML>${PAGE}`, "HTML"],
  ["a page that opens with a comment", `<!-- ${"licence ".repeat(300)}--><!doctype html>${PAGE}`, "HTML"],
  ["a page without its outer tags", PAGE, "HTML"],
  ["a store's XML error", '<?xml version="1.0"?>\n<Error><Code>AccessDenied</Code></Error>', "XML"],
  ["a JSON error", '{"error":"Invalid username or password."}', "JSON"],
  ["indented JSON", JSON.stringify({ message: "Not Found", detail: "é".repeat(900) }, null, 2), "JSON"],
  ["a JSON list of errors", '[{"code": 401, "message": "the token has expired"}]', "JSON"],
  ["a plain 404 message", "404: Not Found (the file was moved or deleted)", "404"],
  ["a plain refusal", "Access denied: the token has expired", "error message"],
  ["a plain 429 message", "429 Too Many Requests, try again later", "error message"],
];

/** Shorter than any signature, in the middle, running past the end, and beyond it. */
const RANGES = [[[0, 4]], [[16, 16]], [[8, 4096]], [[2 ** 20, 8]]];

const text = (string) => Buffer.from(string, "latin1");
const startingWith = (start, rest = numbered(2048)) => Buffer.concat([text(start), rest]);
/** 8-bit weights around their zero point of 128, among which is no control character. */
const quantized = Buffer.from(Array.from({ length: 2048 }, (_, index) => 96 + ((index * 37) % 64)));

const weights = [
  ...["{", "[", "<", '{"error": "x"}', "<!-- a comment -->", "<body>", "Not Found", "version "].flatMap(
    (start) => [
      [`binary after ${start}`, startingWith(start)],
      [`8-bit weights after ${start}`, startingWith(start, quantized)],
    ],
  ),
  ["one float that spells a comment", text("<!--")],
  ["one float that spells a tag", text("<a>A")],
  ["two bytes that spell an object", text("{}")],
  ["a table of characters", text("<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_`abcdefghijklmnopqrstuvwxyz{|}~")],
  ["prose", text("{ and } are braces, and this is the text of a uint8 tensor")],
  ["a safetensors file", startingWith('\x10\0\0\0\0\0\0\0{"w":{"shape":1}')],
];

for (const [place, load] of Object.entries(PLACES)) {
  for (const [name, content, what] of errorPages) {
    test(`${name} ${place} is named`, async (context) => {
      for (const ranges of RANGES) {
        const loading = load(context, reading(...ranges), Buffer.from(content));
        await assert.rejects(loading, refusal("invalid-model", '"w.bin"', what), String(ranges));
      }
    });
  }

  test(`weights that begin like text are read ${place}`, async (context) => {
    for (const [name, file] of weights) {
      const ranges = [[0, Math.min(file.length, 16)]];
      assertRead(await load(context, reading(...ranges), file), file, ranges, name);
    }
  });
}

// biome-ignore format: one row a line
const typed = [
  ["words as a page", "text/html; charset=utf-8", "Sorry, that page has gone away.", "HTML"],
  ["a page in Latin-1", "text/html", "<!-- d\xe9j\xe0 vu --><p>Accueil du site</p>", "HTML"],
  ["a JSON string", "application/json", '"the token has expired"', "JSON"],
  ["a problem report", "application/problem+json", "[401, 403, 404, 500, 503]", "JSON"],
];

for (const ranges of [true, false]) {
  const server = `a server ${ranges ? "with" : "without"} ranges`;
  const load = (context, file, type) =>
    answering(context, reading([8, 8]), sending(file, { ranges, headers: { "content-type": type } }));

  for (const [name, type, content, what] of typed) {
    test(`Content-Type names ${name} from ${server}`, (context) =>
      assert.rejects(load(context, text(content), type), refusal("invalid-model", what)));
  }

  test(`weights under a wrong Content-Type are read from ${server}`, async (context) => {
    for (const type of ["text/html", "application/json", "text/plain"]) {
      for (const file of [numbered(64), quantized])
        assertRead(await load(context, file, type), file, [[8, 8]], type);
    }
  });
}

test("one error lists every file that is missing or wrong", async (context) => {
  const names = ["gone.bin", "good.bin", "page.bin", "sub/short.bin", "sub/gone.bin"];
  const bytes = reading(...names.map((name) => [0, 8, name]), [8, 8, "gone.bin"]);
  const files = { "good.bin": numbered(8), "page.bin": text("<html></html>"), "sub/short.bin": numbered(4) };
  const all = { "m.onnx": bytes, ...files };
  const loads = [
    async () => parseModel(bytes, { externalData: files }),
    () => loadModel(join(folderOf(context, all), "m.onnx")),
    async () => loadModel(`${(await serve(context, all)).url}m.onnx`),
  ];
  for (const load of loads) {
    const error = await load().catch((thrown) => thrown);
    refusal(
      "invalid-model",
      /^the external data file "gone.bin" of tensor "t0" is missing/,
      '"sub/gone.bin"',
    )(error);
    assert.deepEqual(
      error.cause.files.map(({ location, missing, problem }) => [
        location,
        missing,
        /missing|HTML|truncated/.exec(problem)[0],
      ]),
      [
        ["gone.bin", true, "missing"],
        ["page.bin", false, "HTML"],
        ["sub/short.bin", false, "truncated"],
        ["sub/gone.bin", true, "missing"],
      ],
    );
  }
});
