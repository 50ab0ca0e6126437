import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { alloc, memoryUsage, padSequences } from "scanpad";
import { assertSameBits, refusal, show } from "../../support/assertions.mjs";
import {
  ALL_TYPES,
  bitsOf,
  isFloat,
  NUMBERS,
  of,
  randomBits,
  rangeOf,
  tabulate,
  valuesOf,
} from "../../support/elements.mjs";
import { seeded } from "../../support/random.mjs";
import { referenceSequences } from "../support/reference-jobs.mjs";
import { copyOf, ROUTES, STRING_ROUTES } from "../support/routes.mjs";

const lists = [[1, 2, 3], [4], []];
const INT32 = { type: "int32" };
const INT64 = { type: "int64" };

// biome-ignore format: one row a line
const examples = [
  ["plain numbers are float64", lists, undefined, Float64Array.of(1, 2, 3, 4, 0, 0, 0, 0, 0), [3, 3], [3, 1, 0]],
  ["align and value", lists, { ...INT32, align: "end", value: -1 }, Int32Array.of(1, 2, 3, -1, -1, 4, -1, -1, -1), [3, 3], [3, 1, 0]],
  ["align does not choose what is cut", lists, { ...INT32, align: "end", maxLength: 2 }, Int32Array.of(1, 2, 0, 4, 0, 0), [3, 2], [2, 1, 0]],
  ["truncate does not move the data", lists, { ...INT32, truncate: "start", length: 2 }, Int32Array.of(2, 3, 4, 0, 0, 0), [3, 2], [2, 1, 0]],
  ["maxLength does not pad", [[1]], { ...INT32, maxLength: 9 }, Int32Array.of(1), [1, 1], [1]],
  ["maxLength cuts before a multiple is taken", [[1, 2, 3, 4, 5]], { ...INT32, maxLength: 3, length: { multipleOf: 2 } }, Int32Array.of(1, 2, 3, 0), [1, 4], [3]],
  ["int64 beyond 32 bits", [[1], [-1, 2 ** 31, -(2 ** 53) + 1, 2n ** 63n - 1n]], INT64, BigInt64Array.of(1n, 0n, 0n, 0n, -1n, 2n ** 31n, 1n - 2n ** 53n, 2n ** 63n - 1n), [2, 4], [1, 4]],
  ["type joins arrays of several classes", [Uint8Array.of(255), [-2], BigInt64Array.of(3n)], INT64, BigInt64Array.of(255n, -2n, 3n), [3, 1], [1, 1, 1]],
  ["an empty plain list takes the others' type", [[], Uint8ClampedArray.of(1)], undefined, Uint8ClampedArray.of(0, 1), [2, 1], [0, 1]],
  ["a float keeps the sign of its zero", [[1], [-0]], undefined, Float64Array.of(1, -0), [2, 1], [1, 1]],
  ["BigInts imply int64", [[], [5n]], undefined, BigInt64Array.of(0n, 5n), [2, 1], [0, 1]],
  ["strings", [["a"], ["b", "c"]], { value: "[PAD]" }, ["a", "[PAD]", "b", "c"], [2, 2], [1, 2]],
  ["frames, with a value for each feature", [of("int32", [[1, 2]]), { data: [], dims: [0, 2] }], { value: [8, 9] }, Int32Array.of(1, 2, 8, 9), [2, 1, 2], [1, 0]],
  ["no sequences", [], { ...INT64, length: 4 }, new BigInt64Array(0), [0, 4], []],
  ["only empty sequences", [[], []], undefined, new Float64Array(0), [2, 0], [0, 0]],
];
for (const [name, sequences, options, data, dims, lengths] of examples) {
  test(`padSequences: ${name}`, () => {
    const { type, ...rest } = padSequences(sequences, options);
    assert.deepEqual(rest, { data, dims, lengths: Int32Array.from(lengths) });
  });
}

/** The ways to pass one sequence. `held` collects what must be disposed of. */
const FORMS = {
  tensor: (x) => x,
  plain: (x) => (x.dims.length > 1 ? { ...x, data: [...valuesOf(x)] } : [...valuesOf(x)]),
  bare: (x) => (x.dims.length > 1 || x.data.constructor.name.toLowerCase() !== `${x.type}array` ? x : x.data),
  view(x) {
    const data = new x.data.constructor(x.data.length + 3).subarray(3);
    data.set(x.data);
    return { ...x, data };
  },
  resident(x, held) {
    held.push(alloc(x.type, x.dims));
    held.at(-1).data.set(x.data);
    return held.at(-1);
  },
};

function check(random, tensors, forms, options, fill) {
  const label = `padSequences of ${show(tensors.slice(0, 9).map(({ type, dims }) => [type, dims]))} as ${forms} with ${show(options)}`;
  const expected = referenceSequences(tensors, options, fill);
  const before = tensors.map(copyOf);
  const held = [];
  const sequences = tensors.map((x) => FORMS[random.pick(forms)](x, held));
  const call = (_, out) => {
    const result = padSequences(sequences, { value: fill, ...options, out });
    assert.deepEqual(result.lengths, expected.lengths, label);
    assert.equal("mask" in result, "mask" in expected, label);
    if (expected.mask) assertSameBits(result.mask, expected.mask, `the mask of ${label}`);
    return result;
  };
  assertSameBits(call(), expected, label);
  for (const [route, run] of Object.entries(expected.type === "string" ? STRING_ROUTES : ROUTES)) {
    if (route.includes("input") || !route.includes("out")) continue;
    assertSameBits(run(call, undefined, expected), expected, `${label}, through ${route}`);
  }
  assert.deepEqual(tensors, before, `the input of ${label}`);
  for (const tensor of held) tensor.dispose();
}

function randomOptions(random) {
  const maybe = (value) => (random.chance(0.5) ? value : undefined);
  return {
    maxLength: maybe(random.int(0, 20)),
    length: maybe(random.pick([random.int(0, 24), { multipleOf: random.int(1, 8) }])),
    truncate: maybe(random.pick(["start", "end"])),
    align: maybe(random.pick(["start", "end"])),
    mask: maybe(random.pick([...NUMBERS, "bool"])),
  };
}

function randomBatch(random, make) {
  const inner = random.list(random.pick([0, 0, 1, 2]), () => random.int(0, 3));
  return random.list(random.int(1, 7), () => make([random.int(0, 20), ...inner]));
}

test("padSequences moves the bits of every type of a byte or more", () => {
  const random = seeded("bits");
  for (const type of ALL_TYPES.filter((name) => name === "string" || bitsOf(name) >= 8)) {
    const forms = type === "string" ? ["tensor", "plain"] : ["tensor", "bare", "view", "resident"];
    for (let round = 0; round < 25; round++) {
      const tensors = randomBatch(random, (dims) => randomBits(random, type, dims));
      const last = tensors[0].dims.length > 1 && random.chance(0.5) ? tensors[0].dims.at(-1) : 0;
      check(random, tensors, forms, randomOptions(random), randomBits(random, type, [last || 1]));
    }
  }
});

// biome-ignore format: one row a line
const conversions = [
  ["int64", ["int8", "int32", "uint32", "int64", "bool"]],
  ["uint64", ["uint8", "uint32", "uint64"]],
  ["int32", ["int16", "uint16", "int32"]],
  ["uint8", ["uint8", "bool"]],
  ["float32", ["uint8", "int32", "int64"]],
  ["float64", ["int16", "uint64"]],
];
for (const [type, sources] of conversions) {
  test(`padSequences makes ${type} of plain lists and of ${sources.join(", ")}, in any mixture`, () => {
    const random = seeded(`to ${type}`);
    for (let round = 0; round < 80; round++) {
      const tensors = randomBatch(random, (dims) => randomBits(random, random.pick(sources), dims));
      const forms = random.pick([["plain"], ["plain", "bare"], Object.keys(FORMS)]);
      const value = random.int(0, 99);
      // A BigInt in a plain list is read as a number first, so only small ones reach float32 in one rounding.
      const usable =
        type === "float32" && tensors.some((x) => x.type === "int64") ? ["tensor", "resident"] : forms;
      check(random, tensors, usable, { ...randomOptions(random), type, value }, of(type, value));
    }
  });
}

for (const type of ["int64", "uint64", "int32", "uint32", "float32", "float64", "int16"]) {
  test(`padSequences makes ${type} of plain lists of ids, with any fill`, () => {
    const random = seeded(`ids to ${type}`);
    const [low, high] = isFloat(type) ? [-(2n ** 40n), 2n ** 40n] : rangeOf(type);
    const id = () =>
      random.pick([0, random.int(1, 30_000), low < 0n ? -100 : 0, type === "int16" ? 1 : 2 ** 31 - 1]);
    for (let round = 0; round < 80; round++) {
      const tensors = random.list(random.int(1, 7), () => tabulate("int32", [random.int(0, 20)], id));
      const value = random.pick([0, -0, 1, true, low, high, low < 0n ? -1 : 2]);
      check(random, tensors, ["plain"], { ...randomOptions(random), type, value }, of(type, value));
    }
  });
}

test("one value that is not an id is seen wherever it stands", () => {
  for (let at = 0; at < 11; at++) {
    const listWith = (value) => [Array(11).fill(5).with(at, value)];
    for (const value of [-1, 2 ** 31, 2 ** 32 + 5, 7n, true])
      assert.equal(padSequences(listWith(value), INT64).data[at], BigInt(value));
    for (const value of [0.5, "5", null, undefined, NaN, [5], Symbol("five")])
      assert.throws(
        () => padSequences(listWith(value), INT64),
        refusal("invalid-argument", `element ${at} of`),
      );
  }
});

// biome-ignore format: one row a line
const tilings = [
  ["rows that are filled one by one", 70, 500, ["bare"]],
  ["many short rows", 4500, 3, ["plain", "bare"]],
  ["long rows", 6, 1500, ["plain", "bare", "resident"]],
  ["rows longer than a window", 4, 40000, ["plain", "bare", "resident"]],
];
for (const [name, count, longest, forms] of tilings) {
  for (const type of ["int32", "int64"]) {
    test(`padSequences of a large batch, to ${type}: ${name}`, () => {
      const random = seeded(name);
      const tokens = () => tabulate("int32", [random.int(0, longest)], () => random.int(-9, 150_000));
      const options = { type, length: longest - 1, truncate: "start", align: "end", mask: "int64" };
      check(random, random.list(count, tokens), forms, options, of(type, 7));
    });
  }
}

test("a large batch of ids and its mask are padded with zeros, though their new arrays may not be", () => {
  const random = seeded("unzeroed");
  const ids = () => tabulate("int32", [random.int(0, 500)], () => random.int(1, 150_000));
  for (let round = 0; round < 3; round++)
    check(
      random,
      random.list(40, ids),
      ["plain"],
      { ...INT64, mask: "int64", value: undefined },
      of("int64", 0),
    );
});

test("batches of 48 MiB do not grow the memory", () => {
  padSequences([Int32Array.of(1)]);
  const before = memoryUsage();
  const long = Array(3).fill(new Int32Array(2 ** 21).fill(5));
  const many = Array(2 ** 15).fill(new Int32Array(192).fill(5));
  for (const sequences of [long, many]) assert.equal(padSequences(sequences, INT64).data.at(-1), 5n);
  assert.deepEqual(memoryUsage(), before);
});

test("a typed array that is given twice fills both rows, whatever lies between them", () => {
  const twice = Int32Array.of(1, 2);
  for (const [between, row] of [
    [[], [0, 0]],
    [[7], [7, 0]],
    [Int32Array.of(7), [7, 0]],
  ]) {
    for (const out of [undefined, new Int32Array(8)]) {
      const { data } = padSequences([twice, between, twice, twice], { ...INT32, out });
      assert.deepEqual(data, Int32Array.of(1, 2, ...row, 1, 2, 1, 2));
    }
  }
});

test("a tensor of plain data leaves the batch's class to the typed array after it", () => {
  const arrays = [
    ["uint8", Buffer.of(2)],
    ["uint8", Uint8ClampedArray.of(2)],
  ];
  if (globalThis.Float16Array) arrays.push(["float16", Float16Array.of(2)]);
  for (const [type, array] of arrays) {
    const { data } = padSequences([{ type, data: [1], dims: [1] }, array]);
    assert.deepEqual(data, array.constructor.of(1, 2));
  }
});

test("each id is read once, so what is stored is what was checked", () => {
  for (const others of [[], [Int32Array.of(1, 2)]]) {
    for (const out of [undefined, new Int32Array(2 + 2 * others.length)]) {
      let reads = 0;
      const fickle = Object.defineProperty([3, 0], 1, { get: () => (reads++ === 0 ? 7 : 0.5) });
      assert.deepEqual([...padSequences([fickle, ...others], { ...INT32, out }).data.subarray(0, 2)], [3, 7]);
      assert.equal(reads, 1);
    }
  }
});

test("a sequence that a later getter shortens is refused", () => {
  const buffer = new ArrayBuffer(8, { maxByteLength: 8 });
  const shrinking = Object.defineProperty([0], 0, { get: () => buffer.resize(4) ?? 1 });
  const call = () => padSequences([new Int32Array(buffer), shrinking], INT32);
  assert.throws(call, refusal("invalid-argument", "sequences[0] was resized"));
});

test("a list costs little memory, whatever its values and its neighbours are", () => {
  const program = `
    import { padSequences } from "${import.meta.resolve("scanpad")}";
    const lists = Array.from({ length: 300_000 }, () => [1, -100]);
    const last = (...parameters) => String(padSequences(...parameters).data.at(-1));
    console.log(last(lists, { type: "int64" }), last(lists, { type: "int8" }), last([[0.5], ...lists]));
    console.log(last([Int32Array.of(1), ...lists], { type: "int64" }), last(lists.map((list) => list.map(String))));`;
  const flags = ["--max-old-space-size=128", "--input-type=module"];
  const { stdout, stderr } = spawnSync(process.execPath, flags, { input: program, encoding: "utf8" });
  assert.equal(stdout, "-100 -100 -100\n-100 -100\n", stderr);
});

test("a getter that calls padSequences does not disturb the call that reads it", () => {
  const sly = Object.defineProperty([3, 0], 1, {
    get: () => padSequences([[9, 9, 9, 9], [9]], INT32).dims[1],
  });
  assert.deepEqual(padSequences([[1, 2], sly], INT32).data, Int32Array.of(1, 2, 3, 4));

  const intoOut = (lists) => padSequences(lists, { ...INT32, out: new Int32Array(4) }).data;
  intoOut([[0, 0, 0, 0]]);
  const nested = Object.defineProperty([3, 0], 1, { get: () => intoOut([[9, 9, 9, 4]])[3] });
  assert.deepEqual(intoOut([[1, 2], nested]), Int32Array.of(1, 2, 3, 4));
});

test("a resident out stays fresh when the memory grows", () => {
  const out = alloc("int32", [1, 2]);
  const result = padSequences([[1, 2]], { ...INT32, out });
  const growth = alloc("uint8", [memoryUsage().heapBytes]);
  assert.deepEqual([result.data, result.lengths], [Int32Array.of(1, 2), Int32Array.of(2)]);
  for (const tensor of [out, growth]) tensor.dispose();
});

// biome-ignore format: one row a line
const refused = [
  ["one flat list", [1, 2], INT64, "sequences[0] is 1"],
  ["a typed array as the list", Int32Array.of(1), INT64, "sequences is", "list of"],
  ["an empty list with no type", [], {}, "empty", "type"],
  ["a missing sequence", [[1], undefined], INT64, "sequences[1] is undefined"],
  ["different types", [Int32Array.of(1), Float32Array.of(1)], {}, "sequences[1] is float32", "int32", "type"],
  ["plain numbers beside integers", [Int32Array.of(1), [1]], {}, "sequences[1] is float64", "int32"],
  ["a type that loses values", [[1], Float32Array.of(1)], INT64, "type is int64", "sequences[1] is float32"],
  ["a fraction for int64", [[1, 2], [3, 4.5]], INT64, "element 1 of sequences[1] is 4.5", "int64"],
  ["a fraction after a cut", [[1, 2, 4.5]], { ...INT64, maxLength: 2, truncate: "start" }, "element 1 of what is kept of sequences[0]"],
  ["a number too large to be exact", [[1, 2 ** 53]], INT64, "element 1 of sequences[0]", "BigInt"],
  ["a negative number for uint64", [[1, -1]], { type: "uint64" }, "element 1 of sequences[0] is -1"],
  ["a string as a token", [[1, "2"]], INT64, 'element 1 of sequences[0] is "2"'],
  ["null as a token", [[1, null]], INT64, "is null"],
  ["a hole", [Array(2)], INT64, "is undefined"],
  ["nested lists", [[[1, 2]]], INT64, "{ data, dims }"],
  ["frames of different widths", [of("int64", [[1, 2]]), of("int64", [[1]])], {}, "sequences[1] has dims [1, 1]", "[length, 2]"],
  ["a list among frames", [of("int64", [[1]]), [1]], INT64, "sequences[1] has dims [1]"],
  ["a scalar", [of("int64", 1)], {}, "sequences[0] has dims []"],
  ["plain data that its dims do not fit", [{ data: [1, 2, 3], dims: [1, 2] }], INT64, "3 values", "need 2"],
  ["packed elements", [{ type: "int4", data: Uint8Array.of(1), dims: [2] }], {}, "int4", "8 bits"],
  ["an unknown option", lists, { mode: "edge" }, '"mode"'],
  ["a negative maxLength", lists, { maxLength: -1 }, "maxLength is -1"],
  ["a word as length", lists, { length: "longest" }, 'length is "longest"'],
  ["a list as length", lists, { ...INT64, length: [1] }, "length is [1]", "an integer"],
  ["a typed array as length", lists, { ...INT64, length: Int32Array.of(1) }, "length is", "an integer"],
  ["a multiple of 0", lists, { length: { multipleOf: 0 } }, "multipleOf is 0"],
  ["a centred sequence", lists, { align: "center" }, '"center"', '"start", "end"'],
  ["an unknown truncate", lists, { truncate: "left" }, '"left"', '"end", "start"'],
  ["true as mask", lists, { mask: true }, "mask is true", "int64"],
  ["a mask of strings", lists, { ...INT64, mask: "string" }, "mask is string"],
  ["a value that does not fit", lists, { ...INT64, value: 0.5 }, "value is 0.5"],
  ["a value for each place in a row", lists, { ...INT64, value: [1, 2, 3] }, "value has 3"],
  ["an out of another type", [[1, 2], [3]], INT32, "out is", "int32"],
  ["an out of another length", lists, INT64, "out has length 4", "9"],
];
for (const [name, sequences, options, ...facts] of refused) {
  test(`padSequences refuses ${name}, and leaves out alone`, () => {
    const out = new BigInt64Array(4).fill(77n);
    const call = () => padSequences(sequences, { ...options, out });
    assert.throws(call, refusal("invalid-argument", "padSequences", ...facts));
    assert.deepEqual(out, new BigInt64Array(4).fill(77n));
  });
}

test("padSequences refuses an out that overlaps a sequence", () => {
  const out = Int32Array.of(1, 2);
  const call = () => padSequences([Int32Array.of(3), out.subarray(1)], { out });
  assert.throws(call, refusal("invalid-argument", "out overlaps sequences[1]"));
});

test("padSequences widens the bits of float16 and bfloat16", () => {
  const halves = [
    { type: "float16", data: Uint16Array.of(0x3c00, 0xfc00), dims: [2] },
    { type: "bfloat16", data: Uint16Array.of(0x4000), dims: [1] },
  ];
  assert.deepEqual(padSequences(halves, { type: "float32" }).data, Float32Array.of(1, -Infinity, 2, 0));
});

test("a sequence is read before it is overwritten through another object for the same shared memory", () => {
  const buffer = new SharedArrayBuffer(16);
  const out = new Int32Array(buffer);
  out.set([1, 2, 3, 4]);
  const alias = new Int32Array(structuredClone(buffer));
  padSequences([alias.subarray(3), alias.subarray(0, 2)], { out });
  assert.deepEqual([...out], [4, 0, 1, 2]);
});

test("a long list as value is repeated over a large batch", () => {
  const value = Array.from({ length: 7 }, (_, index) => index + 1);
  const { data } = padSequences([{ data: new Int32Array(0), dims: [0, 7] }], { value, length: 9000 });
  assert.deepEqual(
    data,
    Int32Array.from({ length: 63_000 }, (_, index) => value[index % 7]),
  );
});

// biome-ignore format: one row a line
const tooLarge = [
  ["a long row", [[1]], { length: 2 ** 29 }],
  ["a large mask", [Uint8Array.of(1)], { length: 2 ** 29, mask: "int64" }],
  ["one plain list many times", Array(2 ** 15).fill(Array(2 ** 15).fill(1)), INT32],
  ["a length that an Int32Array cannot hold", [{ data: new Uint8Array(0), dims: [2 ** 31, 0] }], {}],
  ["a sequence of 4 GiB, however little is kept", [{ data: new Float32Array(0), dims: [2 ** 30] }], { maxLength: 1 }],
  ["too many sequences", Array(2 ** 30), {}],
];
for (const [name, sequences, options] of tooLarge) {
  test(`padSequences has no room for ${name}`, () => {
    assert.throws(() => padSequences(sequences, options), refusal("out-of-memory"));
  });
}
