// Bad arguments to the direct calls: each is refused by name, and changes nothing.
import assert from "node:assert/strict";
import { test } from "node:test";
import { alloc, cumprod, cumsum, memoryUsage, pad, padsFor, padTo, ScanpadError } from "scanpad";
import { refusal, show } from "../../support/assertions.mjs";
import { of, zeros } from "../../support/elements.mjs";

const data = Float32Array.of(1, 2, 3, 4, 5, 6);
const grid = { data, dims: [2, 3] };
/** Of the right type and size for any scan of `data`. No refused call may write to it. */
const out = new Float32Array(6).fill(-1);

function detached() {
  const array = new Float32Array(6);
  structuredClone(array.buffer, { transfer: [array.buffer] });
  return array;
}

/** A view of six elements, or one that tracks the length, whose buffer has since shrunk. */
function shrunk(length) {
  const buffer = new ArrayBuffer(24, { maxByteLength: 24 });
  const array = new Float32Array(buffer, 0, length);
  buffer.resize(8);
  return array;
}

function overlapping(call, inputAt, outAt, outLength = 4) {
  const whole = new Float32Array(12);
  return call(whole.subarray(inputAt, inputAt + 4), whole.subarray(outAt, outAt + outLength));
}

// Each row is a name, a call, and the facts that its message must hold.
// biome-ignore format: one row a line
const refused = [
  ["no input", () => cumsum(), "undefined"],
  ["null for a tensor", () => pad(null, 1), "null"],
  ["a DataView", () => cumsum(new DataView(data.buffer)), "DataView"],
  ["an ArrayBuffer", () => cumsum(data.buffer), "ArrayBuffer"],
  ["nested lists", () => cumsum([[1, 2], [3, 4]])],
  ["a list with a string in it", () => cumsum([1, "2"])],
  ["a list with a hole", () => cumsum(Object.assign([1], { 2: 3 }))],
  ["a tensor with no dims", () => cumsum({ data }), "dims"],
  ["a tensor with no data", () => cumsum({ dims: [6] }), "data"],
  ["too little data", () => cumsum({ data, dims: [2, 4] }, { axis: 0, out }), "6", "8"],
  ["too much data", () => pad({ data, dims: [5] }, 0), "6", "5"],
  ["too many packed bytes", () => pad({ type: "int4", data: new Uint8Array(3), dims: [3] }, 0), "3"],
  ["half a complex number", () => pad({ type: "complex64", data, dims: [6] }, 0), "6"],
  ["a number among strings", () => pad({ type: "string", data: ["a", 1], dims: [2] }, 1), "string"],
  ["an image of the wrong size", () => pad({ data, width: 2, height: 1 }, 0), "6", "8"],
  ["dims whose product wraps to the length", () => cumsum({ data, dims: [2 ** 31 + 3, 2] }, { axis: 0, out })],
  ["dims whose product wraps to zero", () => pad({ data: new Float32Array(0), dims: [2 ** 32, 2 ** 32] }, 0)],
  ["two negative dims", () => cumsum({ data, dims: [-2, -3] }, { axis: 0, out }), "-2"],
  ["an unknown type", () => cumsum({ type: "float", data, dims: [6] }), "float"],
  ["a type that names a property of every object", () => cumsum({ type: "constructor", data, dims: [6] }), "constructor"],
  ["a type that does not match the array", () => cumsum({ type: "int32", data, dims: [6] }), "int32", "Float32Array"],
  ["a detached input", () => cumsum(detached()), "detached"],
  ["detached data", () => cumsum({ data: detached(), dims: [6] }, { out }), "detached"],
  ["a view that its buffer has shrunk away from", () => cumsum(shrunk(6))],
  ["data that has shrunk", () => cumsum({ data: shrunk(), dims: [6] }, { out }), "2", "6"],

  ["no axis above rank 1", () => cumsum(grid, { out }), "axis", "flatten"],
  ["an axis past the end", () => cumsum(grid, { axis: 2, out }), "axis", "2"],
  ["an axis before the start", () => cumprod(grid, { axis: -3, out }), "axis", "-3"],
  ["an axis that wraps to a good one", () => cumsum(grid, { axis: 2 ** 32, out }), "4294967296"],
  ["a bad axis after a good one", () => cumsum(grid, { axis: [0, 5], out }), "5"],
  ["a bad axis of an empty tensor", () => cumsum(zeros("int32", [0, 2]), { axis: 2 }), "axis"],
  ["a scan of rank 0", () => cumsum(of("int32", 1), { axis: 0 })],
  ["an axis in place of the options", () => cumsum(data, 0), "options"],
  ["a misspelt option", () => cumsum(data, { exclusve: true, out }), "exclusve", "exclusive"],
  ["an option of another call", () => cumsum(data, { mode: "edge", out }), "mode"],
  ["a flag that is a string", () => cumsum(data, { reverse: "false", out }), "reverse"],
  ["exclusive with includeInitial", () => cumsum(data, { exclusive: true, includeInitial: true }), "exclusive", "includeInitial"],
  ["initial on two axes", () => cumsum(grid, { axis: [0, 1], initial: 1, out }), "initial"],
  ["an initial that the type cannot hold", () => cumsum(Uint32Array.of(1), { initial: -1 }), "initial", "-1", "uint32"],
  ["an unknown result type", () => cumsum(data, { type: "double" }), "double"],
  ["a scan of strings", () => cumsum(["a"]), "string"],
  ["a scan of complex numbers", () => cumsum(zeros("complex64", [2])), "complex64"],

  ["no pads", () => pad(data), "pads"],
  ["a flat list of pads", () => pad(grid, [1, 2, 3, 4]), "[["],
  ["one pair for two axes", () => pad(grid, [1, 2]), "pads"],
  ["too few pairs", () => pad(grid, [[1, 2]]), "1", "2"],
  ["a pair of three", () => pad(data, [[1, 2, 3]]), "pads"],
  ["a crop of more than there is", () => pad(data, [-4, -3]), "6"],
  ["nothing left to reflect", () => pad(data, [-6, 6], { mode: "reflect", out }), "reflect"],
  ["an axis twice", () => pad(grid, 0, { axes: [1, -1], out }), "ax"],
  ["a pad axis out of range", () => pad(grid, 0, { axes: [2], out }), "2"],
  ["an unknown mode", () => pad(data, 0, { mode: "mirror", out }), "mirror", "reflect"],
  ["PyTorch's replicate", () => pad(data, 1, { mode: "replicate" }), "replicate", "edge"],
  ["PyTorch's circular", () => pad(data, 1, { mode: "circular" }), "circular", "wrap"],
  ["axis for axes", () => pad(grid, 1, { axis: 0 }), "axis", "axes"],
  ["too few values for the channels", () => pad(grid, 0, { axes: [0], value: [1, 2], out }), "2", "3"],
  ["values for a padded last axis", () => pad(grid, 1, { value: [1, 2, 3] }), "value"],
  ["a fill tensor of another type", () => pad(data, 1, { value: of("int32", 1) }), "int32", "float32"],

  ["a negative target", () => padTo(data, -1), "-1"],
  ["a target for too few axes", () => padTo(grid, [4]), "[4]", "2"],
  ["a multiple of zero", () => padTo(data, { multipleOf: 0 }), "multipleOf", "0"],
  ["a misspelt target", () => padTo(data, { multiple: 4 }), "multipleOf"],
  ["an unknown alignment", () => padTo(data, 6, { align: "left", out }), "left", "start"],
  ["a negative dim for padsFor", () => padsFor([-1], 4), "-1"],
  ["an unknown type for alloc", () => alloc("float", [1]), "float"],
  ["strings for alloc", () => alloc("string", [1]), "string"],

  ["an out of another type", () => cumsum(data, { out: new Int32Array(6) }), "out", /int32/i, /float32/i],
  ["an out tensor of another type in the same array", () => pad(of("float16", [1]), 0, { out: zeros("bfloat16", [1]) }), "bfloat16"],
  ["a short out", () => pad(data, [1, 0], { out }), "out", "6", "7"],
  ["a long out", () => pad(data, [-1, 0], { out }), "out", "6", "5"],
  ["an out of other dims", () => cumsum(grid, { axis: 0, out: { data: out, dims: [3, 2] } }), "out"],
  ["a detached out", () => cumsum(data, { out: detached() }), "out", "detached"],
  ["an out that starts inside the input", () => overlapping((x, to) => cumsum(x, { out: to }), 0, 3), "overlap"],
  ["an out that ends inside the input", () => overlapping((x, to) => cumsum(x, { out: to }), 3, 0), "overlap"],
  ["a pad into its own input", () => overlapping((x, to) => pad(x, [1, -1], { out: to }), 0, 0), "out"],
  ["a pad around its own input", () => overlapping((x, to) => pad(x, 1, { out: to }), 1, 0, 6), "overlap"],
  ["includeInitial over its own input", () => overlapping((x, to) => cumsum(x, { includeInitial: true, out: to }), 0, 0, 5), "overlap"],
  ["widening over its own input", () => overlapping((x, to) => cumsum(x, { type: "float64", out: new Float64Array(to.buffer, 0, 4) }), 0, 0), "overlap"],
];

const integerPlaces = {
  dim: (bad) => cumsum({ data, dims: [bad, 4] }, { axis: 0, out }),
  axis: (bad) => cumsum(data, { axis: bad, out }),
  pad: (bad) => pad(data, [bad, 0], { out }),
  "pad axis": (bad) => pad(data, 0, { axes: [bad], out }),
  target: (bad) => padTo(data, bad, { out }),
  multiple: (bad) => padsFor([6], { multipleOf: bad }),
  "resident dim": (bad) => alloc("float32", [bad]),
};
for (const [place, call] of Object.entries(integerPlaces)) {
  for (const bad of [1.5, NaN, Infinity, 2 ** 53 + 2, 2n ** 64n]) {
    refused.push([`${show(bad)} as a ${place}`, () => call(bad), String(bad)]);
  }
  refused.push([`a string as a ${place}`, () => call("0")]);
}

for (const [name, call, ...facts] of refused) {
  test(`refuses ${name}`, () => {
    assert.throws(call, refusal("invalid-argument", ...facts));
    assert.deepEqual([...data], [1, 2, 3, 4, 5, 6]);
    assert.deepEqual([...out], Array(6).fill(-1));
    assert.deepEqual(cumsum(Int32Array.of(1, 2)), Int32Array.of(1, 3));
  });
}

test("refused calls leak nothing", () => {
  const before = memoryUsage().usedBytes;
  for (const [, call] of refused) assert.throws(call);
  assert.equal(memoryUsage().usedBytes, before);
});

test("a ScanpadError is an Error with that name", () => {
  assert.throws(
    () => cumsum(),
    (error) => error instanceof ScanpadError && error instanceof Error && error.name === "ScanpadError",
  );
});

test("any value in any place gives a result or a ScanpadError", () => {
  const cyclic = [];
  cyclic.push(cyclic);
  // biome-ignore format: a plain list
  const oddities = [
    undefined, null, true, -1, -0, 0.5, NaN, 2 ** 31, 2 ** 53, -(2n ** 63n), "", "__proto__", Symbol("odd"), () => 1,
    {}, Object.create(null), [], [[]], [null], [Symbol("odd")], [1n, 1], cyclic, Array(2 ** 32 - 1), new Date(0), new Map(),
    new Int8Array(0), detached(), { data: null, dims: null }, { data: [1], dims: [1n] }, { length: 2 },
    Object.defineProperty(new Int8Array(2), "length", { value: -1 }),
  ];
  const option = (call, names) => names.map((name) => (odd) => call({ [name]: odd }));
  const places = [
    ...[cumsum, (x) => pad(x, 1), (x) => padTo(x, 2), (x) => padsFor(x, 2), (x) => alloc(x, [1]).dispose()],
    ...[cumsum, pad, padTo].map((call) => (odd) => call(data, odd)),
    ...option((part) => pad({ ...grid, ...part }, 1), ["type", "data", "dims"]),
    ...option((part) => pad({ data, width: 2, height: 1, channels: 3, ...part }, 0), ["width", "channels"]),
    ...option((options) => cumsum(data, options), ["axis", "type", "initial", "flatten", "reverse", "out"]),
    ...option((options) => padTo(data, 8, options), ["axes", "mode", "value", "align", "out"]),
  ];
  for (const [index, place] of places.entries()) {
    for (const odd of oddities) {
      try {
        place(odd);
      } catch (error) {
        assert.ok(error instanceof ScanpadError, `${show(odd)} in place ${index}: ${error.stack}`);
      }
    }
  }
});

test("a collection or its iterator is not taken for empty options", () => {
  const map = new Map([["reverse", true]]);
  for (const options of [map, map.entries(), [...map], [...map].values()]) {
    assert.throws(() => cumsum(data, options), { code: "invalid-argument", message: /must be an object/ });
  }
});
