// The fast paths for small calls: that they are taken, and that nothing else tells them from the general path.
import assert from "node:assert/strict";
import { test } from "node:test";
import { alloc, cumprod, cumsum, memoryUsage, pad, padTo } from "scanpad";
import { SMALL_PAD_SLOTS } from "../../../build/js/library.js";
import { assertSameBits, refusal, show } from "../../support/assertions.mjs";
import { bytesOf, of, randomBits, tabulate, zeros } from "../../support/elements.mjs";
import { seeded } from "../../support/random.mjs";
import { referencePad } from "../../support/reference.mjs";
import { using } from "../support/one-node.mjs";

// Counts the calls of the fast paths' exports. No module has started yet.
let fastPathCalls = 0;
const { Instance } = WebAssembly;
WebAssembly.Instance = class {
  constructor(module, imports) {
    this.exports = { ...new Instance(module, imports).exports };
    for (const name of ["scanSmall", "padSmall"]) {
      const original = this.exports[name];
      this.exports[name] = (...parameters) => {
        fastPathCalls++;
        return original(...parameters);
      };
    }
  }
};

function byFastPath(call, label) {
  const before = fastPathCalls;
  const result = call();
  assert.equal(fastPathCalls, before + 1, `${label} did not take the fast path`);
  return result;
}

/** A resident input always takes the general path. */
function byGeneralPath(call, x) {
  return using(alloc(x.type, x.dims), (resident) => {
    bytesOf(resident.data).set(bytesOf(x.data));
    const before = fastPathCalls;
    const result = call(resident);
    assert.equal(fastPathCalls, before);
    return result;
  });
}

const WIDE = ["float32", "float64", "int32", "uint32", "int64", "uint64"];
const MODES = ["constant", "edge", "reflect", "wrap"];
const smallDims = (random) => [...random.list(random.int(0, 2), () => random.int(1, 4)), random.int(1, 150)];
const randomValues = (random, type, dims) =>
  type.startsWith("float")
    ? tabulate(type, dims, () => 0.5 + random.fraction())
    : randomBits(random, type, dims);

test("a small scan has the bits of the general path", () => {
  const random = seeded("small scans");
  for (let round = 0; round < 1500; round++) {
    const x = randomValues(random, random.pick(WIDE), smallDims(random));
    const scan = random.pick([cumsum, cumsum, cumprod]);
    const options = {
      axis: random.int(-x.dims.length, x.dims.length - 1),
      exclusive: random.chance(0.5),
      reverse: random.chance(0.5),
      ...(random.chance(0.3) && { initial: random.int(0, 99) }),
      ...(random.chance(0.2) && { type: x.type }),
    };
    const label = `${scan.name} of ${x.type} [${x.dims}] with ${show(options)}`;
    const expected = byGeneralPath((input) => scan(input, options), x);
    const out = random.pick([undefined, zeros(x.type, x.dims), zeros(x.type, x.dims).data, x]);
    assertSameBits(
      byFastPath(() => scan(x, { ...options, out }), label),
      expected,
      label,
    );
  }
});

test("remembered pads are right, in any order, over more plans than are kept, and as the memory grows", () => {
  const random = seeded("small pads");
  const calls = random.list(3 * SMALL_PAD_SLOTS, () => {
    // Few sizes, so that calls differ in only one thing.
    const dims = random.pick([[12], [12], [3, 4], [4, 3]]);
    const axes = random.chance(0.3) ? [random.int(-1, 0)] : undefined;
    const pairs = (axes ?? dims).map(() =>
      random.pick([
        [1, 1],
        [1, 1],
        [2, 0],
        [0, 2],
        [-1, 3],
      ]),
    );
    return { type: random.pick(["int32", "float32", "uint8"]), dims, axes, pairs, mode: random.pick(MODES) };
  });
  let call = calls[0];
  for (let round = 0; round < 3000; round++) {
    if (round % 1000 === 999) alloc("uint8", [memoryUsage().heapBytes]).dispose();
    if (random.chance(0.5)) call = random.pick(calls);
    const { type, dims, axes, pairs, mode } = call;
    const x = randomBits(random, type, dims);
    const value = random.pick([undefined, undefined, 7, 9, type === "float32" ? -0 : 0]);
    const expected = referencePad(x, pairs, { axes, mode, fill: of(type, value ?? 0) });
    const forms = [pairs, pairs.length === 1 && pairs[0], pairs.flat().every((each) => each === 1) && 1];
    const pads = random.pick(forms.filter(Boolean));
    const out = random.chance(0.8) ? zeros(type, expected.dims).data : undefined;
    const input = dims.length === 1 && random.chance(0.8) ? x.data : x;
    const label = `round ${round}: ${show({ ...call, pads, value })}`;
    const result = byFastPath(() => pad(input, pads, { axes, mode, value, out }), label);
    assertSameBits(input === x ? result : { ...expected, data: result }, expected, label);
  }
});

test("padTo takes the fast path too, and a result's dims are the caller's to change", () => {
  const x = of("int32", [[1, 2]]);
  byFastPath(() => padTo(x, [2, 2]), "padTo").dims.fill(9);
  assertSameBits(
    padTo(x, [2, 2]),
    of("int32", [
      [1, 2],
      [0, 0],
    ]),
  );
});

const row = Int32Array.of(1, 2, 3, 4);
const grid = { data: row, dims: [2, 2] };
const whole = new Int32Array(12);
const room = (length) => new Int32Array(length).fill(-1);

// Each row is a call that is planned, and one like it that must be refused all the same.
// biome-ignore format: one row a line
const lookalikes = {
  "a short out": [(out) => pad(row, 1, { out }), (out) => pad(row, 1, { out: out.subarray(1) })],
  "an out of another class": [(out) => pad(row, 1, { out }), (out) => pad(row, 1, { out: new Uint32Array(out.buffer) })],
  "an out over the input": [(out) => pad(row, 1, { out }), () => pad(whole.subarray(0, 4), 1, { out: whole.subarray(3, 9) })],
  "a fill that does not fit": [(out) => pad(row, 1, { out, value: 1 }), (out) => pad(row, 1, { out, value: 1.5 })],
  "pads as a string": [(out) => pad(row, 1, { out }), (out) => pad(row, "1", { out })],
  "a null mode": [(out) => pad(row, 1, { out }), (out) => pad(row, 1, { out, mode: null })],
  "an option of padTo": [(out) => pad(row, 1, { out }), (out) => pad(row, 1, { out, align: "start" })],
  "an axis that the input lacks": [(out) => pad(row, 1, { out, axes: 0 }), (out) => pad(row, 1, { out, axes: 1 })],
  "a flat list of pads": [() => pad(grid, [[0, 0], [1, 0]]), (out) => pad(grid, [0, 1, 0, 0], { out })],
  "an out of other dims": [() => pad(grid, [[0, 0], [1, 0]]), (out) => pad(grid, [[0, 0], [1, 0]], { out: { data: out, dims: [3, 2] } })],
  "a type that the data cannot hold": [() => pad(grid, 0), () => pad({ ...grid, type: "float32" }, 0)],
  "a scan's out over part of the input": [() => cumsum(row), () => cumsum(whole.subarray(0, 4), { out: whole.subarray(1, 5) })],
  "a scan's out of rank 2": [() => cumsum(row), (out) => cumsum(row, { out: { data: out.subarray(2), dims: [2, 2] } })],
  "a scan's out of another type": [() => cumsum(row), (out) => cumsum(row, { out: { type: "uint32", data: out.subarray(2), dims: [4] } })],
  "a scan's axis before the first": [() => cumsum(grid, { axis: -2 }), (out) => cumsum(grid, { axis: -3, out: out.subarray(2) })],
  "a scan's axis between two": [() => cumsum(grid, { axis: 0 }), (out) => cumsum(grid, { axis: 0.5, out: out.subarray(2) })],
  "dims that the data does not fill": [() => cumsum(grid, { axis: 0 }), (out) => cumsum({ ...grid, dims: [2, 3] }, { axis: 0, out: out.subarray(2) })],
  "a null out": [() => pad(grid, 0), () => pad(grid, 0, { out: null })],
  "an input whose getter throws": [() => pad(grid, 0), (out) => pad({ dims: [2, 2], get data() { throw new Error("on a GPU"); } }, 0, { out: out.subarray(2) })],
  "an unknown option after a known one": [() => cumsum(row), (out) => cumsum(row, { out: out.subarray(2), revers: true })],
};
for (const [name, [planned, refused]] of Object.entries(lookalikes)) {
  test(`a call with ${name} is refused after a good one like it`, () => {
    byFastPath(() => planned(room(6)), name);
    const out = room(6);
    assert.throws(() => refused(out), refusal("invalid-argument"));
    assert.deepEqual(out, room(6));
  });
}

test("an input that a getter of out detaches is refused", () => {
  for (const call of [(x, out) => cumsum(x, { out }), (x, out) => pad(x, 0, { out })]) {
    const [x, data] = [row.slice(), room(4)];
    byFastPath(() => call(x, room(4)), "the first call");
    const out = {
      dims: [4],
      get data() {
        if (x.length > 0) structuredClone(x, { transfer: [x.buffer] });
        return data;
      },
    };
    assert.throws(() => call(x, out), refusal("invalid-argument"));
    assert.deepEqual(data, room(4));
  }
});

test("options count if they are inherited, not enumerable or behind a getter, and are read once", () => {
  let reads = 0;
  const forms = (name, value) => [
    Object.create({ [name]: value }),
    Object.defineProperty({}, name, { value }),
    Object.defineProperty({}, name, { get: () => ++reads && value, enumerable: true }),
  ];
  for (const options of forms("reverse", true))
    assert.deepEqual(cumsum(row, options), Int32Array.of(10, 9, 7, 4));
  for (const options of forms("mode", "edge"))
    assert.deepEqual(pad(row, [1, 0], options), Int32Array.of(1, 1, 2, 3, 4));
  assert.equal(reads, 2);
});
