// The query, fragment and credentials of an address appear nowhere in an error, its causes included.
import assert from "node:assert/strict";
import { test } from "node:test";
import { inspect } from "node:util";
import { decodeTensor, inspectModel, loadModel, parseModel } from "scanpad/onnx";
import { refusal } from "../../../support/assertions.mjs";
import { reading } from "../../support/external.mjs";
import { serve } from "../../support/files.mjs";

const bytes = reading([0, 8]);
const FILES = {
  "m.onnx": bytes,
  "dropped.onnx": (response) => response.destroy(),
  "cut.onnx": (response) => response.writeHead(200).write(bytes.subarray(0, 9), () => response.destroy()),
  "moved.onnx": (response) => response.writeHead(302, { location: "/gone.onnx?sig=SECRET" }).end(),
};

/** Fails as other hosts and HTTP libraries do, with the address in the message, a property and the cause. */
function failing(address) {
  const url = `${address}?sig=SECRET`;
  const cause = Object.assign(new Error(`no route for ${url}`), { code: "ENOROUTE" });
  throw Object.assign(new TypeError(`request to ${url} failed`, { cause }), { path: url });
}
const failingForData = (address, init) =>
  address.endsWith("w.bin") ? failing(address) : fetch(address, init);
const withUser = (url, user) => url.replace("//", `//${user}@`);

/** Name, a call that fails given the server's address, and what the message must still say. */
// biome-ignore format: one row a line
const failures = [
  ["an error status", (url) => loadModel(`${url}gone.onnx?sig=SECRET`), "gone.onnx"],
  ["a fragment", (url) => loadModel(new URL(`${url}gone.onnx#SECRET`)), "gone.onnx"],
  ["a Request", (url) => loadModel(new Request(`${url}gone.onnx?SECRET`)), "gone.onnx"],
  ["a Response that was redirected to a signed address", (url) => loadModel(fetch(`${url}moved.onnx`)), "gone.onnx"],
  ["a dropped connection", (url) => loadModel(`${url}dropped.onnx?sig=SECRET`), "dropped.onnx"],
  ["a cut download", (url) => loadModel(`${url}cut.onnx?sig=SECRET`), "cut.onnx"],
  ["a password", (url) => loadModel(`${withUser(url, "me:SECRET")}m.onnx`), "credentials"],
  ["a token as the user", (url) => loadModel(`${withUser(url, "SECRET")}m.onnx`), "credentials"],
  ["a password that is not escaped", (url) => loadModel(`${withUser(url, "me:SECRET/+#SECRET")}m.onnx`), "m.onnx"],
  ["a malformed address", () => loadModel("https://[/m.onnx?name=a b&sig=SECRET"), "m.onnx"],
  ["the caller's request for a relative address", () => loadModel(fetch("/m.onnx?sig=SECRET")), "m.onnx"],
  ["the caller's fetch", (url) => loadModel(`${url}m.onnx`, { fetch: failing }), "m.onnx"],
  ["the caller's fetch, for the data", (url) => loadModel(`${url}m.onnx`, { fetch: failingForData }), "w.bin"],
  ["a relative address, read as a path", () => loadModel("models/m.onnx?sig=SECRET"), "models/m.onnx"],
  ["an unknown scheme, read as a path", () => loadModel("s3://me:SECRET@bucket/m.onnx"), "s3://bucket/m.onnx"],
  ["a promise of an address", (url) => loadModel(Promise.resolve(`${url}m.onnx?sig=SECRET`)), "m.onnx"],
  ["an address as external data", (url) => loadModel(bytes, { externalData: { "w.bin": `${url}w?sig=SECRET` } }), "w.bin"],
  ...[parseModel, inspectModel, decodeTensor].map((read) => [`an address for ${read.name}`, (url) => read(`${url}m.onnx?sig=SECRET`), "m.onnx"]),
];

for (const [name, fail, fact] of failures) {
  test(`no secret is in the error for ${name}`, async (context) => {
    const { url } = await serve(context, FILES);
    await assert.rejects(
      async () => fail(url),
      (error) => {
        assert.doesNotMatch(inspect(error, { depth: null, showHidden: true }), /SECRET/);
        return refusal(["invalid-argument", "invalid-model"], fact)(error);
      },
    );
  });
}

test("an error keeps the port, an @ in the path, and the code of its cause", async (context) => {
  const address = `${(await serve(context, {})).url}npm/models@1.0/m.onnx`;
  await assert.rejects(loadModel(address, { fetch: failing }), (error) => {
    assert.deepEqual([error.cause.name, error.cause.cause.code], ["TypeError", "ENOROUTE"]);
    return refusal("invalid-argument", `"${address}"`)(error);
  });
});
