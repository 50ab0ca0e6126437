// Assertions on tensors and on the library's errors.
import assert from "node:assert/strict";
import { inspect } from "node:util";
import { ScanpadError } from "scanpad";
import { bytesOf, isFloat, valuesOf } from "./elements.mjs";

/** A case on one line, for a failure's message. */
export const show = (item) => inspect(item, { depth: 5, breakLength: Infinity, compact: true });

const sameBytes = (a, b) => Buffer.compare(bytesOf(a), bytesOf(b)) === 0;

function assertElements(actual, expected, label, agree) {
  const header = ({ type, dims, data }) => `${type} [${dims}] in ${data.constructor.name}(${data.length})`;
  assert.equal(header(actual), header(expected), `${label}: got ${header(actual)}, not ${header(expected)}`);
  if (expected.type !== "string" && sameBytes(actual.data, expected.data)) return;
  const [got, wanted] = [valuesOf(actual), valuesOf(expected)];
  const index = wanted.findIndex((item, at) => !agree(got[at], item, at));
  if (index >= 0)
    assert.fail(`${label}: element ${index} is ${show(got[index])}, not ${show(wanted[index])}`);
}

/** The same type, dims and bits. */
export function assertSameBits(actual, expected, label = "result") {
  const element = ({ data }, index) => data.subarray(index, index + 1);
  assertElements(actual, expected, label, (a, b, index) =>
    typeof b === "string" ? a === b : sameBytes(element(actual, index), element(expected, index)),
  );
}

/** The same values: one NaN is as good as another, but the sign of a zero counts. */
export function assertSameValues(actual, expected, label = "result") {
  assertElements(actual, expected, label, (a, b) => Object.is(a, b));
}

/** Equal values, whatever the sign of a zero. Floats may be off by `relative` and `absolute` together. */
export function assertClose(actual, expected, label = "result", { relative = 0, absolute = 0 } = {}) {
  const near = (a, b) => Number.isFinite(b) && Math.abs(a - b) <= absolute + relative * Math.abs(b);
  const agree = (a, b) => a === b || Object.is(a, b) || (isFloat(expected.type) && near(a, b));
  assertElements(actual, expected, label, agree);
}

/**
 * A validator for `assert.throws` and `assert.rejects`: a ScanpadError with this code, or one of these,
 * whose message holds each fact, a string or a pattern.
 */
export function refusal(codes, ...facts) {
  return (error) => {
    assert.ok(error instanceof ScanpadError, `not a ScanpadError: ${error?.stack ?? error}`);
    const { code, message } = error;
    assert.ok([codes].flat().includes(code), `the code is ${code}, not ${codes}: ${message}`);
    for (const fact of facts) {
      const found = fact instanceof RegExp ? fact.test(message) : message.includes(fact);
      assert.ok(found, `${show(fact)} is missing from: ${message}`);
    }
    return true;
  };
}

/** Whatever a model says of a tensor at load time is true of the one that it computes. */
export function assertDescribes({ type, dims }, actual, label = "result") {
  const claimed = {
    type: type ?? actual.type,
    dims: dims?.map((dim, axis) => (typeof dim === "string" ? actual.dims[axis] : dim)) ?? actual.dims,
  };
  const message = `${label}: ${actual.type} [${actual.dims}] was inferred as ${type} [${dims}]`;
  assert.deepEqual(claimed, { type: actual.type, dims: [...actual.dims] }, message);
}
