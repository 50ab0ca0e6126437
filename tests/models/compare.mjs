// The pass rules of the cases. They share no code with the library or with `scanpad test`.
import assert from "node:assert/strict";

function float16Value(bits) {
  const exponent = (bits >> 10) & 31;
  const fraction = bits & 1023;
  const sign = bits & 0x8000 ? -1 : 1;
  if (exponent === 31) return fraction ? Number.NaN : sign * Number.POSITIVE_INFINITY;
  return sign * (exponent ? (1024 + fraction) * 2 ** (exponent - 25) : fraction * 2 ** -24);
}

/** The values of a float tensor of 16 bits or more, and otherwise undefined. */
function floatsOf({ type, data }) {
  if (type === "float16") return Float32Array.from(data, float16Value);
  if (type === "bfloat16") return new Float32Array(Uint32Array.from(data, (bits) => bits << 16).buffer);
  return type === "float32" || type === "float64" ? data : undefined;
}

function bitsOf({ data }) {
  const Bits = new Map([
    [Float32Array, Uint32Array],
    [Float64Array, BigUint64Array],
  ]).get(data.constructor);
  return Bits ? new Bits(data.buffer, data.byteOffset, data.length) : data;
}

/** Elements match if their bits do, or if they are floats that `isCloseEnough(got, want)` accepts. */
function assertMatch(got, want, label, isCloseEnough) {
  const form = ({ type, dims, data }) => ({ type, dims, array: data.constructor.name, length: data.length });
  assert.deepEqual({ [label]: form(got) }, { [label]: form(want) });
  const [gotBits, wantBits] = [got, want].map(bitsOf);
  const [gotFloats, wantFloats] = [got, want].map(floatsOf);
  for (let index = 0; index < wantBits.length; index++) {
    if (gotBits[index] === wantBits[index]) continue;
    if (wantFloats && isCloseEnough(gotFloats[index], wantFloats[index])) continue;
    const show = (floats, bits) =>
      floats ? `${floats[index]} (0x${bits[index].toString(16)})` : bits[index];
    assert.fail(
      `${label}: element ${index} is ${show(gotFloats, gotBits)}, not ${show(wantFloats, wantBits)}`,
    );
  }
}

const bothNaN = (got, want) => Number.isNaN(got) && Number.isNaN(want);

export function sameBits(got, want, label) {
  assertMatch(got, want, label, () => false);
}

export function sameBitsButNaN(got, want, label) {
  assertMatch(got, want, label, bothNaN);
}

export function sameBitsButNaNAndZero(got, want, label) {
  assertMatch(got, want, label, (a, b) => bothNaN(a, b) || a === b);
}

/** Finite floats may be off by `atol + rtol * |want|`. All else is exact. */
export function within({ rtol, atol }) {
  const isClose = (got, want) =>
    Number.isFinite(want) && Math.abs(got - want) <= atol + rtol * Math.abs(want);
  return (got, want, label) => assertMatch(got, want, label, (a, b) => bothNaN(a, b) || isClose(a, b));
}
