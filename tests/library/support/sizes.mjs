// Sizes to sweep.
import { countOf } from "../../support/elements.mjs";

/** The size of the window that large ordinary arrays pass through. */
export { WINDOW_BYTES } from "../../../build/js/library.js";

export const MiB = 2 ** 20;

/** From `first` to `last`, both included. */
export const span = (first, last) => Array.from({ length: last - first + 1 }, (_, index) => first + index);

/** Dims of about `count` elements, each axis as likely to be tiny as to be long. */
export function dimsOfAbout(random, count, rank) {
  const dims = random.list(rank - 1, () => random.pick([1, 2, 3, 4, random.int(5, 20), random.int(21, 200)]));
  while (countOf(dims) > count) dims.pop();
  return dims.toSpliced(random.int(0, dims.length), 0, Math.ceil(count / countOf(dims)));
}

export const around = (middle, reach) => span(middle - reach, middle + reach);
