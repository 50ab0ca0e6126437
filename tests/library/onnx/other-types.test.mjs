// Strings, complex numbers and narrow types around Pad: moved exactly, and never computed with as raw bits.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertSameBits, refusal } from "../../support/assertions.mjs";
import { of, randomBits, typeCode, zeros } from "../../support/elements.mjs";
import { seeded } from "../../support/random.mjs";
import { referencePad } from "../../support/reference.mjs";
import { oneNode, runOnce } from "../support/one-node.mjs";
import { bool, f32, i64 } from "./cases/shorthand.mjs";

const FORMS = [() => "constant", () => "symbolic", (index) => (index === 0 ? "constant" : "open")];

function assertGives(op, inputs, attributes, want) {
  for (const formOf of FORMS)
    assertSameBits(runOnce(oneNode({ op, inputs, attributes }, formOf)).y, want, op);
}

for (const type of ["string", "complex64", "complex128", "float8e4m3fn", "int4", "uint2"]) {
  test(`${type} passes through views and Transpose`, () => {
    const x = randomBits(seeded(type), type, [1, 5]);
    assertGives("Identity", [x], {}, x);
    assertGives("Reshape", [x, i64([5])], {}, { ...x, dims: [5] });
    assertGives("Transpose", [x], {}, { ...x, dims: [5, 1] });
    assertGives("Shape", [x], {}, i64([1, 5]));
  });
}

for (const type of ["string", "complex64", "complex128"]) {
  test(`${type} is sliced, gathered, joined and chosen`, () => {
    const x = randomBits(seeded(type), type, [5]);
    const padded = (pair, mode) => referencePad(x, [pair], { mode });
    assertGives("Slice", [x, i64([1]), i64([-1])], {}, padded([-1, -1]));
    assertGives("Gather", [x, i64([4, 0, 1])], {}, referencePad(padded([1, 0], "wrap"), [[0, -3]]));
    assertGives("Concat", [x, x], { axis: 0 }, padded([0, 5], "wrap"));
    assertGives(
      "Where",
      [bool([0, 1, 1, 1, 1]), x, zeros(type, [])],
      {},
      referencePad(padded([-1, 0]), [[1, 0]]),
    );
  });
}

const words = of("string", ["a", "b"]);
// biome-ignore format: one row a line
const beyond = [
  ["Equal on strings", "Equal", [words, words], {}],
  ["Cast from strings", "Cast", [of("string", ["1"])], { to: typeCode("int32") }],
  ["Cast from float8", "Cast", [zeros("float8e5m2", [1])], { to: typeCode("float32") }],
  ["Cast to int4", "Cast", [f32([1])], { to: typeCode("int4") }],
  ["CastLike to float8", "CastLike", [f32([1]), zeros("float8e4m3fn", [1])], {}],
];
for (const [name, op, inputs, attributes] of beyond) {
  test(`${name} is valid ONNX, and unsupported`, () => {
    for (const formOf of FORMS) {
      assert.throws(() => runOnce(oneNode({ op, inputs, attributes }, formOf)), refusal("unsupported", op));
    }
  });
}
