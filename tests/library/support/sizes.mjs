// Sizes to sweep.

/** The size of the window that large ordinary arrays pass through. */
export const WINDOW_BYTES = 64 * 1024;

export const MiB = 2 ** 20;

/** From `first` to `last`, both included. */
export const span = (first, last) => Array.from({ length: last - first + 1 }, (_, index) => first + index);

export const around = (middle, reach) => span(middle - reach, middle + reach);
