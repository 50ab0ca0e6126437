// One round of the mutation test: a damaged input, and what must hold when the library reads it.
import assert from "node:assert/strict";
import { memoryUsage, ScanpadError } from "scanpad";
import { decodeTensor, encodeTensor, inspectModel, parseModel, parseNode } from "scanpad/onnx";
import { assertDescribes, assertSameBits } from "../../../support/assertions.mjs";
import { ALL_TYPES, countOf, NUMBERS, randomBits, tabulate, zeros } from "../../../support/elements.mjs";
import { externalTensor, model, node, sparseTensor, tensor } from "../../../support/onnx.mjs";
import { seeded } from "../../../support/random.mjs";
import { dataOnly, initializer, oneNode, using } from "../../support/one-node.mjs";
import { MiB } from "../../support/sizes.mjs";
import { constantPad, ints, network, padOrTrim, padToMultiple } from "../cases/graphs.mjs";
import { operatorCases } from "../cases/index.mjs";
import { malformed, wellFormed } from "../cases/tensor-protos.mjs";
import { mutatorFor } from "./mutate.mjs";

const OPTIONS = { maxBytes: 4 * MiB, externalData: { "w.bin": new Uint8Array(64).fill(1) } };

const storage = model({
  initializers: [externalTensor("far", "int32", [2, 3], { location: "w.bin", offset: 8, length: 24 })],
  sparseInitializers: [sparseTensor(tensor("thin", "int32", [2], [7, 8]), ints("", [1, 5]), [2, 3])],
  nodes: [node("Add", ["far", "thin"], ["y"])],
  outputs: ["y"],
});

/** The result of `call`, or its ScanpadError. Any other error is a finding. */
function attempt(call) {
  try {
    return call();
  } catch (error) {
    if (!(error instanceof ScanpadError)) throw error;
    assert.doesNotMatch(error.message, /unreachable|out of bounds memory|memory access|Aborted/);
    return { refused: error.code, message: error.message };
  }
}

/** A small tensor that fits a declared input. */
function feedFor(random, { type = random.pick(NUMBERS), dims = random.list(random.int(0, 3), () => "?") }) {
  const concrete = dims.map((dim) => (typeof dim === "number" ? dim : random.int(0, 4)));
  if (!(countOf(concrete) <= 4096)) return zeros(type, [0]);
  if (type.startsWith("int") && NUMBERS.includes(type))
    return tabulate(type, concrete, () => random.int(-2, 3));
  return randomBits(random, type, concrete);
}

function assertWellFormed(result) {
  assert.ok(
    result.dims.every((dim) => Number.isSafeInteger(dim) && dim >= 0),
    `dims [${result.dims}]`,
  );
  assert.equal(
    result.data.length,
    zeros(result.type, result.dims.includes(0) ? [0] : result.dims).data.length,
  );
}

function readModel(random, bytes) {
  const run = (loaded) => {
    const feeds = Object.fromEntries(loaded.inputs.map((input) => [input.name, feedFor(random, input)]));
    const results = loaded.run(feeds);
    for (const output of loaded.outputs) {
      assertWellFormed(results[output.name]);
      assertDescribes(output, results[output.name]);
    }
    // With concrete dims far more is folded, which must change no result.
    const inputDims = Object.fromEntries(Object.entries(feeds).map(([name, { dims }]) => [name, dims]));
    using(parseModel(bytes, { ...OPTIONS, inputDims }), (fixed) =>
      assert.deepEqual(fixed.run(feeds), results),
    );
    return { nodes: loaded.nodes, results };
  };
  return {
    ...attempt(() => using(parseModel(bytes, OPTIONS), run)),
    summary: attempt(() => inspectModel(bytes)),
  };
}

function readTensor(_, bytes) {
  const decoded = attempt(() => decodeTensor(bytes));
  if (!decoded.refused) {
    assertWellFormed(decoded);
    assertSameBits(decodeTensor(encodeTensor(decoded)), decoded);
  }
  return decoded;
}

const readNode = (random, bytes) =>
  attempt(() =>
    using(parseNode(bytes, { opset: random.int(9, 27) }), ({ inputs, outputs, config }) => ({
      inputs,
      outputs,
      config,
    })),
  );

const runnable = operatorCases.filter(({ want }) => want);
const FORMS = [() => "constant", () => "symbolic", dataOnly];
const TARGETS = [
  [readModel, runnable.flatMap((each) => FORMS.map((formOf) => oneNode(each, formOf).bytes)), 5],
  [readModel, [constantPad, padToMultiple, padOrTrim, network, storage], 3],
  [
    readTensor,
    [
      ...[...wellFormed, ...malformed].map(([, bytes]) => bytes),
      ...ALL_TYPES.map((type) => initializer("t", zeros(type, [3]))),
    ],
    2,
  ],
  [readNode, runnable.map((each) => oneNode(each).subject), 1],
].flatMap(([read, corpus, weight]) => Array(weight).fill({ read, corpus, mutate: mutatorFor(corpus) }));

// Starting the engine takes a little memory for good.
inspectModel(constantPad);

/** Plays the round with this number, and tells whether the input was accepted. */
export function playRound(round) {
  const random = seeded(round);
  const { read, corpus, mutate } = random.pick(TARGETS);
  let bytes = random.pick(corpus);
  for (let left = random.pick([1, 1, 1, 2, 2, 3, 6]); left > 0; left--) bytes = mutate(random, bytes);

  try {
    const before = memoryUsage().usedBytes;
    const first = read(seeded(round), bytes);
    // Other bytes in the freed memory make a read of it show as a difference.
    decodeTensor(initializer("", randomBits(random, "uint8", [random.int(1, 600)])));
    assert.deepEqual(read(seeded(round), bytes), first, "the second run differs");
    assert.equal(memoryUsage().usedBytes, before, "memory leaked");
    assert.ok(memoryUsage().heapBytes < 256 * MiB, "memory grew far beyond maxBytes");
    return !first.refused;
  } catch (cause) {
    const input = Buffer.from(bytes).toString("base64");
    throw new Error(`round ${round}: ${cause.stack}\n${read.name} was given, in base64: ${input}`);
  }
}
