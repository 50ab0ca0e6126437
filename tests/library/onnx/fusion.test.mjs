// Nodes that run together, tile by tile, give what they give one by one, and need no whole intermediate.
import assert from "node:assert/strict";
import { test } from "node:test";
import { alloc, memoryUsage } from "scanpad";
import { parseModel } from "scanpad/onnx";
import { assertSameBits, assertSameValues, refusal } from "../../support/assertions.mjs";
import { bytesOf, tabulate, typeCode, zeros } from "../../support/elements.mjs";
import { model, node, tensor, value } from "../../support/onnx.mjs";
import { seeded } from "../../support/random.mjs";
import { runOnce, using } from "../support/one-node.mjs";
import { randomChain } from "../support/random-chains.mjs";
import { MiB, span } from "../support/sizes.mjs";
import { branch, ints } from "./cases/graphs.mjs";

const scalar = (name, number) => tensor(name, "float32", [], [number]);

// These two come first, while the memory is small.
test("48 MiB pass through less than 16, from the first node to the last", () => {
  const x = tabulate("uint8", [3, 2048, 2048], (index) => index % 251);
  const bytes = model({
    inputs: [value("x", "uint8", [3, "height", "width"])],
    initializers: [
      tensor("mean", "float32", [3, 1, 1], [1, 2, 3]),
      scalar("std", 4),
      ints("pads", [0, 1, 1, 0, 1, 1]),
      ints("first", [0]),
    ],
    nodes: [
      node("Cast", ["x"], ["floats"], { to: typeCode("float32") }),
      node("Sub", ["floats", "mean"], ["centred"]),
      node("Div", ["centred", "std"], ["scaled"]),
      node("Pad", ["scaled", "pads"], ["padded"], { mode: "edge" }),
      node("Unsqueeze", ["padded", "first"], ["y"]),
    ],
    outputs: ["y"],
  });
  using(parseModel(bytes), (loaded) => {
    assert.equal(loaded.run({ x }).y.data.at(-1), (x.data.at(-1) - 3) / 4);
    assert.ok(memoryUsage().heapBytes < 16 * MiB, `the memory grew to ${memoryUsage().heapBytes}`);
    assert.deepEqual(
      loaded.nodes.map(({ opType }) => opType),
      ["Cast", "Sub", "Div", "Pad", "Unsqueeze"],
    );
  });
});

test("48 MiB pass through less than 16, on their way into a scan", () => {
  const bytes = model({
    inputs: [value("x", "int32", ["n"])],
    initializers: [ints("axis", 0)],
    nodes: [node("Neg", ["x"], ["negated"]), node("CumSum", ["negated", "axis"], ["y"])],
    outputs: ["y"],
  });
  const { y } = runOnce({ bytes, feeds: { x: new Int32Array(12 * MiB).fill(2) } });
  assert.equal(y.data.at(-1), -24 * MiB);
  assert.ok(memoryUsage().heapBytes < 16 * MiB, `the memory grew to ${memoryUsage().heapBytes}`);
});

function resident(x) {
  const copy = alloc(x.type, x.dims);
  bytesOf(copy.data).set(bytesOf(x.data));
  return copy;
}

const poisoned = ({ type, dims }) => {
  const x = zeros(type, dims);
  bytesOf(x.data).fill(0xa5);
  return x;
};
const mapValues = (record, change) =>
  Object.fromEntries(Object.entries(record).map(([name, item]) => [name, change(item)]));

function checkChain({ bytes, feeds, outputs }, label) {
  const blank = Object.fromEntries(outputs.map((y) => [y.name, poisoned(y)]));
  const inside = { feeds: mapValues(feeds, resident), out: mapValues(blank, resident) };
  const routes = { fresh: { feeds }, out: { feeds, out: blank }, resident: inside };
  using(parseModel(bytes), (loaded) => {
    for (const [route, { feeds, out }] of Object.entries(routes)) {
      const got = loaded.run(feeds, { out });
      for (const y of outputs) assertSameValues(got[y.name], y, `${label}, ${route}, ${y.name}`);
    }
  });
  for (const each of [...Object.values(inside.feeds), ...Object.values(inside.out)]) each.dispose();
}

const ROUNDS = Number(process.env.SCANPAD_ROUNDS ?? 150);

test("random graphs give the bits of their nodes run one by one", () => {
  for (let round = 0; round < ROUNDS; round++)
    checkChain(randomChain(seeded(`fusion ${round}`)), `graph ${round}`);
});

// A result that is also an output has to be stored, and may take over an operand's buffer.
test("so do graphs of small tensors with many outputs", () => {
  const settings = { shapes: [[1], [5], [3, 20], [2, 3, 4], [300], [2051]], outputShare: 0.4 };
  for (let round = 0; round < 4 * ROUNDS; round++)
    checkChain(randomChain(seeded(`sharing ${round}`), settings), `graph ${round}`);
});

const COUNT = 20_000;
const ramp = (type = "float32") => tabulate(type, [COUNT], (index) => index % 100);
const backwards = [ints("last", [-1]), ints("past", [-COUNT - 1]), ints("axes", [0])];
const flip = (from, to) => node("Slice", [from, "last", "past", "axes", "last"], [to]);

// biome-ignore format: one row a line
const overwriting = {
  "a flip": [flip("x", "y")],
  "a sum with a flip": [flip("x", "t"), node("Add", ["t", "x"], ["y"])],
  "a scan of a flip": [flip("x", "t"), node("CumSum", ["t", "axes"], ["y"])],
  "a feed that is read again after a step": [node("Neg", ["x"], ["t"]), node("Mul", ["t", "x"], ["y"])],
  "a sum with a scan": [node("CumSum", ["x", "axes"], ["t"]), node("Add", ["t", "x"], ["y"])],
};
for (const [name, nodes] of Object.entries(overwriting)) {
  test(`out may be the feed of ${name}`, () => {
    const bytes = model({ inputs: [value("x", "float32")], initializers: backwards, nodes, outputs: ["y"] });
    const expected = runOnce({ bytes, feeds: { x: ramp() } }).y;
    using(resident(ramp()), (inside) => {
      for (const x of [ramp(), inside])
        assertSameBits(runOnce({ bytes, feeds: { x } }, { out: { y: x } }).y, expected);
    });
  });
}

test("a result that takes over its operand's buffer is right, wherever a scalar stands", () => {
  const steps = [
    [node("Sub", ["one", "sums"], ["t"]), (sum) => 1 - sum],
    [node("Sub", ["sums", "one"], ["t"]), (sum) => sum - 1],
    [node("Max", ["one", "one", "sums"], ["t"]), (sum) => sum],
    [node("Clip", ["sums", "", "one"], ["t"]), () => 1],
    [node("Where", ["no", "one", "sums"], ["t"]), (sum) => sum],
  ];
  for (const [step, expected] of steps) {
    const bytes = model({
      inputs: [value("x", "float32"), value("no", "bool", [])],
      initializers: [ints("axis", 0), scalar("one", 1)],
      nodes: [node("CumSum", ["x", "axis"], ["sums"]), step, node("Neg", ["t"], ["y"])],
      outputs: ["t", "y"],
    });
    for (const length of [3, 64, 65, 2051]) {
      const { t } = runOnce({ bytes, feeds: { x: new Float32Array(length).fill(2), no: false } });
      assertSameBits(
        t,
        tabulate("float32", [length], (index) => expected(2 * index + 2)),
      );
    }
  }
});

test("an error in a chain names its node, and leaves out as it was", () => {
  const bytes = model({
    inputs: [value("x", "int32")],
    initializers: [tensor("last", "int32", [], [99])],
    nodes: [
      node("Neg", ["x"], ["first"]),
      node("Sub", ["x", "last"], ["divisor"]),
      node("Div", ["x", "divisor"], ["quotient"], {}, { name: "culprit" }),
      node("Neg", ["quotient"], ["second"]),
    ],
    outputs: ["first", "second"],
  });
  const out = { first: poisoned(ramp("int32")), second: poisoned(ramp("int32")) };
  const run = () => runOnce({ bytes, feeds: { x: ramp("int32") } }, { out });
  assert.throws(run, refusal("invalid-argument", '"culprit"', "element 99"));
  for (const y of Object.values(out)) assertSameBits(y, poisoned(y));
});

test("a chain goes into and out of an If", () => {
  const bytes = model({
    inputs: [value("x", "float32"), value("c", "bool", [])],
    nodes: [
      node("Neg", ["x"], ["negated"]),
      branch("c", "chosen", [node("Neg", ["negated"], ["t"])], [node("Add", ["x", "x"], ["t"])], "t"),
      node("Mul", ["chosen", "chosen"], ["y"]),
    ],
    outputs: ["y"],
  });
  for (const c of [true, false]) {
    const squares = tabulate("float32", [COUNT], (index) => ((c ? 1 : 2) * (index % 100)) ** 2);
    assertSameBits(runOnce({ bytes, feeds: { x: ramp(), c } }).y, squares);
  }
});

test("a chain of 60 nodes keeps no more than a dozen of its operands alive", () => {
  const nodes = span(1, 60).flatMap((step) => [
    node("Gather", ["x", "order"], [`copy${step}`]),
    node("Add", [step === 1 ? "x" : `sum${step - 1}`, `copy${step}`], [`sum${step}`]),
  ]);
  const bytes = model({
    inputs: [value("x", "float32")],
    initializers: [ints("order", [0])],
    nodes,
    outputs: ["sum60"],
  });
  const filled = (number) => tabulate("float32", [1, MiB / 4], () => number);
  assertSameBits(runOnce({ bytes, feeds: { x: filled(1) } }, { maxBytes: 14 * MiB }).sum60, filled(61));
});

test("the scratch for fusing does not count against maxBytes", () => {
  const bytes = model({
    inputs: [value("x", "int32")],
    initializers: [ints("axis", 0)],
    nodes: [node("Neg", ["x"], ["negated"]), node("CumSum", ["negated", "axis"], ["y"])],
    outputs: ["y"],
  });
  const { y } = runOnce({ bytes, feeds: { x: new Int32Array(1000).fill(1) } }, { maxBytes: 10_000 });
  assert.equal(y.data.at(-1), -1000);
});

test("a chain of thousands of nodes runs within the stack", () => {
  const nodes = span(1, 3000).map((step) => node("Add", [`t${step - 1}`, "one"], [`t${step}`]));
  const bytes = model({
    inputs: [value("t0", "float32")],
    initializers: [scalar("one", 1)],
    nodes,
    outputs: ["t3000"],
  });
  const expected = tabulate("float32", [COUNT], (index) => 3000 + (index % 100));
  assertSameBits(runOnce({ bytes, feeds: { t0: ramp() } }).t3000, expected);
});
