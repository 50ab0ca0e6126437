import { cumsum } from "scanpad";

const CHANNELS = 4;

/** Entry [y, x, channel] is the sum of all pixels above row y and left of column x. */
export function integralImage(picture: ImageData): Uint32Array {
  return cumsum(picture, { axis: [0, 1], type: "uint32", includeInitial: true }).data;
}

/**
 * Sets each pixel of `out` to the mean of the square around it, as far as that lies in the picture.
 * Any rectangle's sum follows from the integral at its four corners, so the radius costs nothing.
 */
export function boxBlur(integral: Uint32Array, radius: number, out: ImageData): void {
  const { width, height, data } = out;
  const stride = (width + 1) * CHANNELS;
  let at = 0;
  for (let y = 0; y < height; y++) {
    const top = Math.max(y - radius, 0);
    const bottom = Math.min(y + radius + 1, height);
    for (let x = 0; x < width; x++) {
      const left = Math.max(x - radius, 0);
      const right = Math.min(x + radius + 1, width);
      const area = (bottom - top) * (right - left);
      const above = top * stride + left * CHANNELS;
      const below = bottom * stride + left * CHANNELS;
      const across = (right - left) * CHANNELS;
      for (let channel = 0; channel < CHANNELS; channel++) {
        const lower = (integral[below + across + channel] as number) - (integral[below + channel] as number);
        const upper = (integral[above + across + channel] as number) - (integral[above + channel] as number);
        data[at++] = (lower - upper) / area;
      }
    }
  }
}
