// Every way to hand a tensor to a call and to get its result. All of them must give the same bits.
import assert from "node:assert/strict";
import { alloc } from "scanpad";
import { bytesOf, zeros } from "../../support/elements.mjs";
import { using } from "./one-node.mjs";

const POISON = 0xa5;
/** In elements. It is odd, so that the view between two guards is not aligned to a vector. */
const GUARD = 5;

export const copyOf = ({ type, data, dims }) => ({ type, data: data.slice(), dims: [...dims] });

/** Gives `use` a poisoned tensor like this one inside a larger buffer, and checks the bytes around it. */
function guarded({ type, data, dims }, use) {
  const whole = new data.constructor(data.length + 2 * GUARD);
  bytesOf(whole).fill(POISON);
  const result = use({ type, data: whole.subarray(GUARD, GUARD + data.length), dims });
  for (const guard of [whole.subarray(0, GUARD), whole.subarray(-GUARD)]) {
    assert.ok(
      bytesOf(guard).every((byte) => byte === POISON),
      "wrote outside the array",
    );
  }
  return result;
}

function resident({ type, dims }, use) {
  return using(alloc(type, dims), (tensor) => {
    bytesOf(tensor.data).fill(POISON);
    return use(tensor);
  });
}

/** The memory of a resident tensor, passed as an ordinary tensor. */
const viewOf = ({ type, data, dims }) => ({ type, data, dims });

const holding = (place, x, use) =>
  place(x, (input) => {
    bytesOf(input.data).set(bytesOf(x.data));
    return use(input);
  });

/** Gives what `call(out)` leaves in an `out` that is shaped like `like`. */
const written = (place, like, call) =>
  place(like, (out) => {
    call(out);
    return copyOf(out);
  });

const inPlace = (place) => (call, x) =>
  holding(place, x, (input) => {
    call(input, input);
    return copyOf(input);
  });

/** Each takes `call(input, out)`, the input and a tensor shaped like the result, and gives the result. */
export const ROUTES = {
  "a view with an offset": (call, x) => holding(guarded, x, call),
  "an out tensor": (call, x, like) => written(guarded, like, (out) => call(x, out)),
  "an out array": (call, x, like) => written(guarded, like, (out) => call(x, out.data)),
  "a resident input": (call, x) => holding(resident, x, call),
  "a resident out": (call, x, like) => written(resident, like, (out) => call(x, out)),
  "a resident input and out": (call, x, like) =>
    holding(resident, x, (input) => written(resident, like, (out) => call(input, out))),
  "views of resident tensors": (call, x, like) =>
    holding(resident, x, (input) => written(resident, like, (out) => call(viewOf(input), viewOf(out)))),
};

export const IN_PLACE_ROUTES = { "in place": inPlace(guarded), "resident and in place": inPlace(resident) };

export const STRING_ROUTES = {
  "an out array": (call, x, { dims }) => {
    const out = zeros("string", dims);
    call(x, out.data.fill("poison"));
    return out;
  },
};
