// Where a model can come from, and the files that people pass by mistake.
import assert from "node:assert/strict";
import { truncateSync } from "node:fs";
import { join, relative } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { inspectModel, loadModel, parseModel } from "scanpad/onnx";
import { assertSameBits, refusal } from "../../../support/assertions.mjs";
import { concat, tensor } from "../../../support/onnx.mjs";
import { folderOf, serve } from "../../support/files.mjs";
import { constantPad, scanModel } from "../cases/graphs.mjs";
import { i32 } from "../cases/shorthand.mjs";

const bytes = scanModel("int32", ["n"]);
const onDisk = (context, content = bytes) => join(folderOf(context, { "m.onnx": content }), "m.onnx");
const online = async (context, content = bytes) =>
  `${(await serve(context, { "m.onnx": content })).url}m.onnx`;
const inside = (View) => new View(concat([[9], bytes, [9]]).buffer, 1, bytes.length);

function inSharedMemory() {
  const buffer = new SharedArrayBuffer(bytes.length);
  new Uint8Array(buffer).set(bytes);
  return buffer;
}

const sources = {
  "an ArrayBuffer": () => bytes.slice().buffer,
  "a SharedArrayBuffer": inSharedMemory,
  "a view with an offset": () => inside(Uint8Array),
  "a DataView": () => inside(DataView),
  "a pooled Buffer": () => Buffer.from(bytes),
  "a Blob": () => new Blob([bytes]),
  "a Response": () => new Response(bytes),
  "a Request": async (context) => new Request(await online(context)),
  "an absolute path": onDisk,
  "a relative path": (context) => relative(".", onDisk(context)),
  "a file URL": (context) => pathToFileURL(onDisk(context)),
  "a file URL as a string": (context) => pathToFileURL(onDisk(context)).href,
  "an HTTP URL": async (context) => new URL(await online(context)),
  "an HTTP URL as a string": online,
  "a data URL": () => `data:application/octet-stream;base64,${Buffer.from(bytes).toString("base64")}`,
};
for (const [name, make] of Object.entries(sources)) {
  test(`loadModel takes ${name}`, async (context) => {
    const loaded = await loadModel(await make(context));
    assertSameBits(loaded.run({ x: i32([1, 2]) }).y, i32([1, 3]));
  });
}

const text = (string) => new TextEncoder().encode(string);
// biome-ignore format: one row a line
const mistakes = [
  ["an empty file", new Uint8Array(0), /empty/i],
  ["a Git LFS pointer", text(`version https://git-lfs.github.com/spec/v1\noid sha256:${"0".repeat(64)}\nsize 12345\n`), /LFS/],
  ["an HTML page", text("<!DOCTYPE html><html><body>Sign in</body></html>"), /HTML/],
  ["an HTML page after a byte order mark and blank lines", text("\ufeff\r\n\n  <html lang=en></html>"), /HTML/],
  ["a truncated download", constantPad.subarray(0, 200), /truncated|cut (short|off)/i],
  ["a JSON error", text('{"error":"Entry not found"}'), /is JSON text/],
  ["a gzipped model", gzipSync(bytes), /gzip/],
  ["a 404 message", text("Entry not found"), /404/],
  ["a PyTorch checkpoint", text("PK\x03\x04\0\0"), /zip archive/],
  ["an .ort file", text(" \0\0\0ORTM\0\0"), /\.ort format/],
  ["an .npy file", Buffer.from("\x93NUMPY\x01\0", "latin1"), /NumPy/],
  ["protobuf text", text("ir_version: 8\n"), /protobuf text/],
  ["UTF-16 text", Buffer.from("\ufeffnotes", "utf16le"), /plain text/],
  ["blank lines", text("\n\n"), /plain text/],
  ["a tensor file", tensor("x", "float32", [1], [1]), /ONNX|graph/],
  ["a file of zeros", new Uint8Array(4096), /ONNX/],
];
for (const [name, content, cause] of mistakes) {
  test(`names the cause for ${name}`, async (context) => {
    const expected = refusal("invalid-model", cause);
    assert.throws(() => parseModel(content), expected);
    assert.throws(() => inspectModel(content), expected);
    await assert.rejects(loadModel(onDisk(context, content)), expected);
    await assert.rejects(loadModel(await online(context, content)), expected);
  });
}

test("a model cut short at any byte is refused", () => {
  for (let length = 0; length < constantPad.length; length++) {
    assert.throws(
      () => parseModel(constantPad.subarray(0, length)),
      refusal("invalid-model"),
      `${length} bytes`,
    );
  }
});

async function usedResponse() {
  const response = new Response(bytes);
  await response.arrayBuffer();
  return response;
}

function hangUp(response) {
  response
    .writeHead(200, { "content-length": bytes.length })
    .write(bytes.subarray(0, 9), () => response.destroy());
}

// biome-ignore format: one row a line
const unreadable = [
  ["a missing file", (context) => `${onDisk(context)}.old`, "m.onnx.old"],
  ["a folder", (context) => folderOf(context, {}), /folder|directory/],
  ["an HTTP 404", async (context) => `${await online(context)}.old`, "404", "m.onnx.old"],
  ["a Response with an error status", () => new Response("Forbidden", { status: 403 }), "403"],
  ["a Response that was already read", usedResponse],
  ["a connection that drops", (context) => online(context, hangUp), "m.onnx"],
  ["undefined", () => undefined, "undefined"],
  ["a plain object", () => ({})],
];
for (const [name, make, ...facts] of unreadable) {
  test(`loadModel rejects ${name}`, async (context) => {
    await assert.rejects(
      loadModel(await make(context)),
      refusal(["invalid-argument", "invalid-model"], ...facts),
    );
  });
}

test("parseModel points a path to loadModel", () => {
  assert.throws(() => parseModel("model.onnx"), refusal("invalid-argument", "loadModel"));
});

test("a file over 2 GiB is refused by its size", async (context) => {
  const tooLarge = refusal(["invalid-model", "unsupported", "out-of-memory"], /2 Gi?B/);
  // Neither the hole in the file nor the untouched array takes any real space.
  const path = onDisk(context);
  truncateSync(path, 2 ** 31 + 1);
  await assert.rejects(loadModel(path), tooLarge);
  assert.throws(() => parseModel(new Uint8Array(2 ** 31 + 1)), tooLarge);
  assert.throws(() => inspectModel(new Uint8Array(2 ** 31 + 1)), tooLarge);
});
