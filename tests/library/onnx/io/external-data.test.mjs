// Tensors whose bytes are in other files.
import assert from "node:assert/strict";
import { mkdirSync, symlinkSync, truncateSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { loadModel, parseModel } from "scanpad/onnx";
import { assertSameBits, refusal } from "../../../support/assertions.mjs";
import { bytesOf } from "../../../support/elements.mjs";
import { concat, externalTensor, model, node, value } from "../../../support/onnx.mjs";
import { folderOf, serve } from "../../support/files.mjs";
import { MiB } from "../../support/sizes.mjs";
import { f32, i32, i64 } from "../cases/shorthand.mjs";

const FAILED = ["invalid-model", "invalid-argument"];
const ODD_NAME = "sub folder/fill #1 100%.bin";
const weights = concat([new Uint8Array(MiB + 1), bytesOf(i64([1, 2]).data), new Uint8Array(MiB)]);
const data = { "weights.bin": weights, [ODD_NAME]: bytesOf(f32([2.5]).data) };

/** Pads "x" by amounts and with a fill from two files. Another output reads two large weights. */
const padModel = model({
  inputs: [value("x", "float32", ["n"])],
  initializers: [
    externalTensor("before", "uint8", [MiB], { location: "weights.bin", length: MiB }),
    externalTensor("pads", "int64", [2], { location: "weights.bin", offset: MiB + 1, length: 16 }),
    externalTensor("elsewhere", "uint8", [MiB], { location: "absent.bin" }),
  ],
  nodes: [
    node("Constant", [], ["fill"], { value: externalTensor("", "float32", [], { location: ODD_NAME }) }),
    node("Pad", ["x", "pads", "fill"], ["y"]),
    node("MatMul", ["before", "elsewhere"], ["z"]),
  ],
  outputs: ["y", "z"],
});
const part = { outputs: ["y"] };

const inFolder = (bytes, files) =>
  Object.fromEntries(
    Object.entries({ "m.onnx": bytes, ...files }).map(([name, content]) => [`v1/${name}`, content]),
  );
const pathTo = (context, bytes, files) => join(folderOf(context, inFolder(bytes, files)), "v1", "m.onnx");
const urlOf = async (context, bytes, files, options) =>
  `${(await serve(context, inFolder(bytes, files), options)).url}v1/m.onnx`;

/** Each loads the model `bytes` with these files beside it. */
const PLACES = {
  "beside a path": (context, bytes, files) => loadModel(pathTo(context, bytes, files), part),
  "beside a file URL": (context, bytes, files) =>
    loadModel(pathToFileURL(pathTo(context, bytes, files)), part),
  "beside a URL with a query": async (context, bytes, files) =>
    loadModel(`${await urlOf(context, bytes, files)}?download=a/b`, part),
  "on a server without ranges": async (context, bytes, files) =>
    loadModel(await urlOf(context, bytes, files, { ranges: false }), part),
  "beside a fetched Response": async (context, bytes, files) =>
    loadModel(await fetch(await urlOf(context, bytes, files)), part),
  "passed to parseModel": async (_, bytes, externalData) => parseModel(bytes, { ...part, externalData }),
  "passed with a Blob": (_, bytes, externalData) => loadModel(new Blob([bytes]), { ...part, externalData }),
};

/** A model whose output is two int32 at `where`. */
const pointingAt = (where, dims = [2]) =>
  model({ initializers: [externalTensor("y", "int32", dims, where)], outputs: ["y"] });
const short = { "w.bin": bytesOf(i32([5, 6, 7]).data) };

// biome-ignore format: one row a line
const badRanges = [
  ["a missing file", { location: "gone.bin" }, "gone.bin"],
  ["a missing file named like a property of every object", { location: "__proto__" }, "__proto__"],
  ["no location", { offset: 0 }, "location"],
  ["a range that runs past the end", { location: "w.bin", offset: 8, length: 8 }, "w.bin"],
  ["a range that starts past the end", { location: "w.bin", offset: 64 }, "w.bin"],
  ["an offset whose low 32 bits fit", { location: "w.bin", offset: 2 ** 32, length: 8 }],
  ["an offset whose low 64 bits fit", { location: "w.bin", offset: 2n ** 64n, length: 8 }],
  ["a negative offset", { location: "w.bin", offset: -8, length: 8 }, "offset"],
  ["an offset that is not a number", { location: "w.bin", offset: "4x", length: 8 }, "offset"],
  ["a length that does not match the dims", { location: "w.bin", length: 12 }, "12"],
];

for (const [place, load] of Object.entries(PLACES)) {
  test(`finds data ${place}, and folds it`, async (context) => {
    const loaded = await load(context, padModel, data);
    assert.deepEqual(loaded.nodes[0].config, { mode: "constant", pads: [1, 2], value: 2.5 });
    assertSameBits(loaded.run({ x: f32([1]) }).y, f32([2.5, 1, 2.5, 2.5]));
  });

  test(`reads ranges with no length, and empty ones, ${place}`, async (context) => {
    const read = async (...where) => (await load(context, pointingAt(...where), short)).run({}).y;
    assertSameBits(await read({ location: "w.bin", offset: 4 }), i32([6, 7]));
    assertSameBits(await read({ location: "w.bin", offset: 12, length: 0 }, [0]), i32([]));
  });

  test(`refuses bad ranges ${place}`, async (context) => {
    for (const [name, where, ...facts] of badRanges) {
      await assert.rejects(load(context, pointingAt(where), short), refusal(FAILED, ...facts), name);
    }
  });
}

test("fetches only the ranges that the part needs", async (context) => {
  const { url, log } = await serve(context, { "m.onnx": padModel, ...data });
  await loadModel(`${url}m.onnx`, part);
  const sent = Object.fromEntries(log.map((entry) => [entry.path, entry.sent]));
  assert.deepEqual(sent, { "m.onnx": padModel.length, "weights.bin": 16, [ODD_NAME]: 4 });
  assert.equal(log.length, 3);
});

test("a server without ranges is asked for each file once", async (context) => {
  const at = (name, offset) =>
    externalTensor(name, "int32", [], { location: "weights.bin", offset, length: 4 });
  const bytes = model({
    initializers: [at("a", 0), at("b", MiB + 1), at("c", 2 * MiB)],
    outputs: ["a", "b", "c"],
  });
  const { url, log } = await serve(context, { "m.onnx": bytes, ...data }, { ranges: false });
  assert.deepEqual((await loadModel(`${url}m.onnx`)).run({}), { a: i32(0), b: i32(1), c: i32(0) });
  assert.equal(log.length, 2);
});

test("data is found beside the URL that was given, when the model is redirected to a store", async (context) => {
  const { url } = await serve(context, {
    "v1/m.onnx": (response) => response.writeHead(302, { location: "/store/5f3a" }).end(),
    "store/5f3a": pointingAt({ location: "w.bin", length: 8 }),
    "v1/w.bin": short["w.bin"],
  });
  assertSameBits((await loadModel(`${url}v1/m.onnx`)).run({}).y, i32([5, 6]));
});

test("a server that answers with another range is refused", async (context) => {
  const shifted = (response) =>
    response.writeHead(206, { "content-range": "bytes 0-7/12" }).end(short["w.bin"].subarray(0, 8));
  const url = await urlOf(context, pointingAt({ location: "w.bin", offset: 4, length: 8 }), {
    "w.bin": shifted,
  });
  await assert.rejects(loadModel(url), refusal(FAILED, "w.bin"));
});

test("a server that compresses the whole file is read", async (context) => {
  const compressed = (bytes) => (response) => {
    const body = gzipSync(bytes);
    response.writeHead(200, { "content-encoding": "gzip", "content-length": body.length }).end(body);
  };
  const bytes = pointingAt({ location: "weights.bin", offset: MiB + 1, length: 8 });
  const url = await urlOf(context, compressed(bytes), { "weights.bin": compressed(weights) });
  assertSameBits((await loadModel(url)).run({}).y, i32([1, 0]));
});

test("reads a range beyond 4 GiB without reading the file", async (context) => {
  const path = pathTo(context, pointingAt({ location: "w.bin", offset: 2 ** 32, length: 8 }), short);
  truncateSync(join(path, "..", "w.bin"), 2 ** 32 + 8);
  assertSameBits((await loadModel(path)).run({}).y, i32([0, 0]));
});

test("data that is passed in is used before the file", async (context) => {
  const path = pathTo(context, pointingAt({ location: "w.bin", length: 8 }), short);
  const loaded = await loadModel(path, { externalData: { "w.bin": Int32Array.of(0, 1, 2).subarray(1) } });
  assertSameBits(loaded.run({}).y, i32([1, 2]));
});

test("bytes alone say how to pass the data", () => {
  assert.throws(() => parseModel(padModel, part), refusal(FAILED, /\.bin/, "externalData"));
});

test("a location outside the folder is refused on disk", async (context) => {
  const outside = join(folderOf(context, short), "w.bin");
  for (const location of [
    "../w.bin",
    "a/../../w.bin",
    "..\\w.bin",
    "../v1-old/w.bin",
    outside,
    pathToFileURL(outside).href,
  ]) {
    const folder = folderOf(context, {
      "v1/m.onnx": pointingAt({ location, length: 8 }),
      "v1/a/keep": "",
      "v1-old/w.bin": short["w.bin"],
      ...short,
    });
    await assert.rejects(loadModel(join(folder, "v1", "m.onnx")), refusal(FAILED), location);
  }
});

test("a location outside the folder is never requested", async (context) => {
  const other = await serve(context, short);
  const absolute = `${other.url}w.bin`;
  const upward = ["../w.bin", "/w.bin", "%2e%2e/w.bin", ".\t./w.bin", "..\\w.bin", " ../w.bin"];
  for (const location of [...upward, absolute, ` ${absolute}`, absolute.slice("http:".length)]) {
    const { url, log } = await serve(context, { "v1/m.onnx": pointingAt({ location, length: 8 }), ...short });
    await assert.rejects(loadModel(`${url}v1/m.onnx`), refusal(FAILED), location);
    assert.deepEqual([...other.log, ...log.filter(({ path }) => !path.startsWith("v1/"))], [], location);
  }
});

test("a model and its data may both be links into a cache, as the Hugging Face hub keeps them", async (context) => {
  const blobs = folderOf(context, {
    first: pointingAt({ location: "w.bin", length: 8 }),
    second: short["w.bin"],
  });
  const snapshot = folderOf(context, {});
  symlinkSync(join(blobs, "first"), join(snapshot, "m.onnx"));
  symlinkSync(join(blobs, "second"), join(snapshot, "w.bin"));
  assertSameBits((await loadModel(join(snapshot, "m.onnx"))).run({}).y, i32([5, 6]));
});

const inStore = (hex) => `hub/blobs/${hex.slice(0, 2)}/${hex.padEnd(64, "0")}`;
const inRepository = (name, repository = "a") => `hub/models--org--${repository}/blobs/${name}`;
const inSnapshot = (name) => `hub/models--org--a/snapshots/5f3a/onnx/${name}`;

/** Each chain lists relative links and, last, the file that they lead to. */
function loadLinked(context, modelChain, dataChain) {
  const folder = folderOf(context, {
    [modelChain.at(-1)]: pointingAt({ location: "w.bin", length: 8 }),
    [dataChain.at(-1)]: short["w.bin"],
  });
  for (const chain of [modelChain, dataChain]) {
    for (const [i, link] of chain.slice(0, -1).entries()) {
      mkdirSync(dirname(join(folder, link)), { recursive: true });
      symlinkSync(relative(dirname(link), chain[i + 1]), join(folder, link));
    }
  }
  return loadModel(join(folder, modelChain[0]));
}

const localModel = [inSnapshot("m.onnx"), inRepository("m")];
const sharedModel = [...localModel, inStore("aa1")];
const localData = [inSnapshot("w.bin"), inRepository("w")];
const sharedData = [...localData, inStore("bb2")];

test("a model and its data may each be in the store that huggingface_hub 1.32 shares", async (context) => {
  for (const modelChain of [localModel, sharedModel]) {
    for (const dataChain of [localData, sharedData]) {
      assertSameBits((await loadLinked(context, modelChain, dataChain)).run({}).y, i32([5, 6]));
      const mine = await loadLinked(context, ["mine/m.onnx", ...modelChain], ["mine/w.bin", ...dataChain]);
      assertSameBits(mine.run({}).y, i32([5, 6]));
    }
  }
});

// biome-ignore format: one row a line
const strayLinks = [
  ["straight to a file of the store", sharedModel, [inSnapshot("w.bin"), inStore("bb2")]],
  ["to the model's neighbour in the store", sharedModel, [inSnapshot("w.bin"), inStore("aa2")]],
  ["to a file of another repository", sharedModel, [inSnapshot("w.bin"), inRepository("w", "b"), inStore("bb2")]],
  ["through its repository to another", localModel, [...localData, inRepository("w", "b")]],
  ["through its repository to a manifest", sharedModel, [...localData, `${inStore("bb2")}.refs`]],
  ["through its repository to the token", sharedModel, [...localData, "token"]],
  ["through its repository to another cache", sharedModel, [...localData, `other/${inStore("bb2")}`]],
  ["into the cache from a model that is not in it", [inSnapshot("m.onnx")], sharedData],
];

for (const [name, modelChain, dataChain] of strayLinks) {
  test(`a link is refused that leads ${name}`, (context) =>
    assert.rejects(loadLinked(context, modelChain, dataChain), refusal(FAILED, "w.bin", "outside")));
}

test("a link does not lead a plain model file out of its folder", async (context) => {
  const path = pathTo(context, pointingAt({ location: "w.bin", length: 8 }), {});
  symlinkSync(join(folderOf(context, short), "w.bin"), join(path, "..", "w.bin"));
  await assert.rejects(loadModel(path), refusal(FAILED, "w.bin"));
});
