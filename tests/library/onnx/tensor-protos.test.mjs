// decodeTensor and encodeTensor.
import assert from "node:assert/strict";
import { test } from "node:test";
import { alloc } from "scanpad";
import { decodeTensor, encodeTensor } from "scanpad/onnx";
import { assertSameBits, refusal } from "../../support/assertions.mjs";
import { ALL_TYPES, of, randomBits } from "../../support/elements.mjs";
import { concat, message, model, tensor } from "../../support/onnx.mjs";
import { seeded } from "../../support/random.mjs";
import { runOnce, using } from "../support/one-node.mjs";
import { malformed, wellFormed } from "./cases/tensor-protos.mjs";

const asInitializer = (bytes) =>
  runOnce({ bytes: model({ initializers: [concat([bytes, message([[8, "y"]])])], outputs: ["y"] }) }).y;

for (const [name, bytes, want] of wellFormed) {
  test(`decodes ${name}`, () => {
    assertSameBits(decodeTensor(bytes), want);
    assertSameBits(asInitializer(bytes), want, "as an initializer");
  });
}

for (const [name, bytes, ...facts] of malformed) {
  test(`refuses ${name}`, () => {
    const codes = ["invalid-model", "invalid-argument", "unsupported", "out-of-memory"];
    assert.throws(() => decodeTensor(bytes), refusal(codes, ...facts));
    assert.throws(() => asInitializer(bytes), refusal(codes));
  });
}

for (const type of ALL_TYPES) {
  test(`${type} is decoded at any offset, and encoded to the same bits`, () => {
    const random = seeded(type);
    for (const dims of [[], [0], [3], [2, 0, 5], [7, 1, 9], [20_001]]) {
      const x = randomBits(random, type, dims);
      const offset = random.int(0, 7);
      const bytes = concat([new Uint8Array(offset), tensor("x", type, dims, x.data)]).subarray(offset);
      const decoded = decodeTensor(bytes);
      bytes.fill(0);
      assertSameBits(decoded, x);
      assertSameBits(decodeTensor(encodeTensor(x)), x, "encoded");
    }
  });
}

test("encodeTensor writes dims, type and raw_data as onnx does", () => {
  const x = of("int16", [[1, -2]]);
  assert.deepEqual(encodeTensor(x), tensor(undefined, x.type, x.dims, x.data));
});

test("encodeTensor takes bare arrays and resident tensors", () => {
  assertSameBits(decodeTensor(encodeTensor(Int32Array.of(0, 1, 2).subarray(1))), of("int32", [1, 2]));
  using(alloc("int32", [1, 2]), (resident) => {
    resident.data.set([3, 4]);
    assertSameBits(decodeTensor(encodeTensor(resident)), of("int32", [[3, 4]]));
  });
});

test("both refuse what is not theirs", () => {
  assert.throws(
    () => encodeTensor({ data: new Int32Array(2), dims: [3] }),
    refusal("invalid-argument", "2", "3"),
  );
  assert.throws(() => decodeTensor("input_0.pb"), refusal("invalid-argument"));
});
