// Feeds damaged files to the .npy and JSON readers. Each must give a sound tensor or a Failure.
// SCANPAD_FUZZ_SECONDS runs each reader for that long, and SCANPAD_FUZZ_SEED picks other mutations.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { Failure } from "../../build/js/cli/common/errors.js";
import { showTensor } from "../../build/js/cli/display/tensor.js";
import { decodeJson } from "../../build/js/cli/formats/json-reader.js";
import { encodeJson } from "../../build/js/cli/formats/json-writer.js";
import { decodeNpy, encodeNpy } from "../../build/js/cli/formats/npy.js";
import { dataType } from "../../build/js/library.js";
import { fixture } from "./support.mjs";

const SEED = Number(process.env.SCANPAD_FUZZ_SEED ?? 1);
const SECONDS = Number(process.env.SCANPAD_FUZZ_SECONDS ?? 0);
const MIN_ROUNDS = 10_000;

let state = SEED;

function below(limit) {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return Math.floor((state / 2 ** 32) * limit);
}

const pick = (items) => items[below(items.length)];

/** Files are strings here, with one character for each byte. */
function mutate(file, words) {
  const at = below(file.length + 1);
  const splice = (count, text) => file.slice(0, at) + text + file.slice(at + count);
  const word = pick(words);
  return pick([
    () => splice(1, String.fromCharCode(below(256))),
    () => splice(1 + below(8), ""),
    () => splice(0, word),
    () => splice(word.length, word),
    () => splice(0, file.slice(at, at + below(16))),
    () => file.slice(0, at),
    () => file.slice(0, at) + file.slice(at).replace(/\d+|True|False/, word),
  ])();
}

function assertSound(tensor) {
  const { type, data, dims } = tensor;
  assert.ok(dims.every((dim) => Number.isSafeInteger(dim) && dim >= 0));
  const count = Number(dims.reduce((product, dim) => product * BigInt(dim), 1n));
  if (type === "string") assert.equal(data.length, count);
  else assert.equal(data.byteLength, Math.ceil((count * dataType(type).bits) / 8));
  assert.doesNotMatch(showTensor(tensor), /undefined(?![^"]*")/);
}

/** @param round reads one damaged file and checks the result */
function fuzz(t, samples, words, round) {
  state = SEED;
  const end = Date.now() + SECONDS * 1000;
  let [rounds, accepted] = [0, 0];
  for (; rounds < MIN_ROUNDS || Date.now() < end; rounds++) {
    let { file, declared } = pick(samples);
    for (let count = 1 + below(3); count > 0; count--) file = mutate(file, words);
    try {
      if (round(Buffer.from(file, "latin1"), declared)) accepted++;
    } catch (cause) {
      throw new Error(`seed ${SEED}, round ${rounds}: ${JSON.stringify({ file, declared })}`, { cause });
    }
  }
  t.diagnostic(`${rounds} files, ${accepted} accepted`);
  assert.ok(accepted > rounds / 50 && accepted < rounds / 2, "the mutations reach both outcomes");
}

function unlessRefused(read) {
  try {
    return read();
  } catch (error) {
    if (error instanceof Failure) return undefined;
    throw error;
  }
}

const NUMBERS = [
  "0",
  "1",
  "2",
  "-1",
  "255",
  "65520",
  "4294967296",
  "9007199254740993",
  "18446744073709551616",
];

test("damaged .npy files", (t) => {
  const names = readdirSync(new URL("fixtures/npy", import.meta.url)).filter((name) => name.endsWith(".npy"));
  const samples = names.sort().map((name) => ({ file: fixture(`npy/${name}`).toString("latin1") }));
  const words = [
    ...NUMBERS,
    "True ",
    "False",
    "<",
    ">",
    "|",
    "U",
    "S",
    "c",
    "f",
    "b",
    ",",
    "(",
    ")",
    "'",
    "L",
    "0, ",
  ];
  fuzz(t, samples, words, (bytes) => {
    const tensor = unlessRefused(() => decodeNpy(bytes));
    if (!tensor) return false;
    assertSound(tensor);
    assert.deepEqual(decodeNpy(Buffer.concat(encodeNpy(tensor))), tensor);
    return true;
  });
});

/** Where JSON.parse reads plain nested numbers, we must read the same. */
function assertAgreesWithJsonParse(text, tensor) {
  if (tensor.type !== "float64" || /["a-df-z]/i.test(text)) return;
  assert.deepEqual([...tensor.data], [JSON.parse(text.replace(/^\ufeff/, ""))].flat(Infinity));
}

test("damaged JSON files", (t) => {
  const texts = [
    "[[1, 0, 1], [0, 1, 1]]",
    "[[[1.5e3, -0.25]], [[7, 100.0]]]",
    '[NaN, "-Infinity", 1e-7]',
    "[true, false]",
    '["a", "\\u00e9\\n", "7"]',
    "[[], []]",
    "1",
    '{"type": "int64", "dims": [2, 1], "data": [9007199254740993, -5]}',
    '{"data": [], "dims": [0, 3]}',
  ];
  const types =
    "float16 bfloat16 float32 float64 int2 uint4 int8 uint32 int64 uint64 bool string complex64".split(" ");
  const samples = texts.flatMap((file) =>
    types.flatMap((type) =>
      [undefined, ["n", 2], [1], [0, "n"]].map((dims) => ({ file, declared: { type, dims } })),
    ),
  );
  const words = [
    ...NUMBERS,
    ...'[]{},:"\\.-e ',
    "[]",
    "null",
    "NaN",
    "e400",
    "e-400",
    "\\ud800",
    '"dims": [1], ',
  ];
  fuzz(t, samples, words, (bytes, declared) => {
    const tensor = unlessRefused(() => decodeJson(bytes, declared));
    if (!tensor) return false;
    assertSound(tensor);
    assertAgreesWithJsonParse(bytes.toString(), tensor);
    assert.deepEqual(
      decodeJson(Buffer.from([...encodeJson(tensor)].join("")), { type: tensor.type }),
      tensor,
    );
    return true;
  });
});
