// Careful JavaScript with the same arithmetic as padImage. Each `prepare` function does once whatever depends only
// on the sizes, which scanpad does on every call, and gives the function that is timed. They read a pixel as one
// word, compute only the pixels that a crop keeps, and normalise by a table.
import { BACKGROUND, placementOf } from "./workloads.mjs";

/** For each channel, what the 256 values of a byte become. */
const tablesOf = ({ mean, std }) =>
  [0, 1, 2].map((c) => Float32Array.from({ length: 256 }, (_, x) => (x * (1 / 255) - mean[c]) / std[c]));

const wordsOf = ({ buffer, byteOffset, length }) => new Int32Array(buffer, byteOffset, length / 4);

/** Fills the bands above and below a letterboxed frame, which is as wide as the result. */
function fillBorders(out, tables, side, { top, height }) {
  for (const [plane, table] of tables.entries()) {
    const start = plane * side * side;
    out.fill(table[BACKGROUND], start, start + Math.max(top, 0) * side);
    out.fill(table[BACKGROUND], start + (top + height) * side, start + side * side);
  }
}

/** The last step of the rivals that resize by other means: from the kept RGBA pixels to planes. */
export function prepareToPlanes(workload) {
  const { side } = workload;
  const placement = placementOf(workload);
  const tables = tablesOf(workload);
  return (pixels, out) => {
    fillBorders(out, tables, side, placement);
    splitChannels(wordsOf(pixels), out, Math.max(placement.top, 0) * side, side * side, ...tables);
  };
}

function splitChannels(words, out, to, plane, reds, greens, blues) {
  for (let i = 0; i < words.length; i++, to++) {
    const pixel = words[i];
    out[to] = reds[pixel & 255];
    out[to + plane] = greens[(pixel >> 8) & 255];
    out[to + 2 * plane] = blues[(pixel >> 16) & 255];
  }
}

/** For each output pixel, its two inputs and their two weights. Only for shrinking, which stays inside. */
function linearTaps(from, to) {
  const taps = new Int32Array(4 * to);
  for (let i = 0; i < to; i++) {
    const position = Math.fround((i + 0.5) * (1 / (to / from)) - 0.5);
    const first = Math.floor(position);
    const exact = (position - first) * 2048;
    const weight = exact % 1 === 0.5 ? 2 * Math.round(exact / 2) : Math.round(exact);
    taps.set([first, Math.min(first + 1, from - 1), 2048 - weight, weight], 4 * i);
  }
  return taps;
}

function interpolateRow(words, upper, lower, b0, b1, across, out, to, plane, reds, greens, blues) {
  for (let i = 0; i < across.length; i += 4, to++) {
    const p = words[upper + across[i]];
    const q = words[upper + across[i + 1]];
    const r = words[lower + across[i]];
    const s = words[lower + across[i + 1]];
    const a0 = across[i + 2];
    const a1 = across[i + 3];
    out[to] = reds[blend(p & 255, q & 255, r & 255, s & 255, a0, a1, b0, b1)];
    out[to + plane] =
      greens[blend((p >> 8) & 255, (q >> 8) & 255, (r >> 8) & 255, (s >> 8) & 255, a0, a1, b0, b1)];
    out[to + 2 * plane] =
      blues[blend((p >> 16) & 255, (q >> 16) & 255, (r >> 16) & 255, (s >> 16) & 255, a0, a1, b0, b1)];
  }
}

function blend(p, q, r, s, a0, a1, b0, b1) {
  const upper = (Math.imul(p, a0) + Math.imul(q, a1)) >> 4;
  const lower = (Math.imul(r, a0) + Math.imul(s, a1)) >> 4;
  return ((Math.imul(upper, b0) >> 16) + (Math.imul(lower, b1) >> 16) + 2) >> 2;
}

export function prepareLetterbox(workload) {
  const { width, height, side } = workload;
  const placement = placementOf(workload);
  const [across, down] = [linearTaps(width, placement.width), linearTaps(height, placement.height)];
  const tables = tablesOf(workload);
  const [reds, greens, blues] = tables;
  return (pixels, out) => {
    const words = wordsOf(pixels);
    fillBorders(out, tables, side, placement);
    for (let i = 0, to = placement.top * side; i < down.length; i += 4, to += side) {
      const [upper, lower] = [down[i] * width, down[i + 1] * width];
      interpolateRow(
        words,
        upper,
        lower,
        down[i + 2],
        down[i + 3],
        across,
        out,
        to,
        side * side,
        reds,
        greens,
        blues,
      );
    }
  };
}

function cubic(distance) {
  const x = Math.abs(distance);
  if (x < 1) return (1.5 * x - 2.5) * x * x + 1;
  return x < 2 ? (((x - 5) * x + 8) * x - 4) * -0.5 : 0;
}

/** For `count` outputs from number `first` on: each one's first input, and its range in `weights`. */
function cubicTaps(from, to, first, count) {
  const scale = from / to;
  const [starts, ends, weights] = [[], [0], []];
  for (let i = first; i < first + count; i++) {
    const centre = (i + 0.5) * scale;
    const start = Math.max(Math.trunc(centre - 2 * scale + 0.5), 0);
    const length = Math.min(Math.trunc(centre + 2 * scale + 0.5), from) - start;
    const shares = Array.from({ length }, (_, tap) => cubic((start + tap - centre + 0.5) * (1 / scale)));
    const total = shares.reduce((sum, share) => sum + share);
    starts.push(start);
    ends.push(weights.push(...shares.map((share) => (share / total) * 2 ** 22 + Math.sign(share) / 2)));
  }
  return { starts: Int32Array.from(starts), ends: Int32Array.from(ends), weights: Int32Array.from(weights) };
}

const toByte = (sum) => (sum < 0 ? 0 : sum >= 255 << 22 ? 255 : sum >> 22);

/** Convolves one row, and writes it as a column. So the second pass is the same as the first. */
function convolveToColumn(words, from, { starts, ends, weights }, result, to, step) {
  for (let i = 0, tap = 0; i < starts.length; i++, to += step) {
    let red = 1 << 21;
    let green = 1 << 21;
    let blue = 1 << 21;
    for (let at = from + starts[i], end = ends[i + 1]; tap < end; tap++, at++) {
      const pixel = words[at];
      const weight = weights[tap];
      red = (red + Math.imul(pixel & 255, weight)) | 0;
      green = (green + Math.imul((pixel >> 8) & 255, weight)) | 0;
      blue = (blue + Math.imul((pixel >> 16) & 255, weight)) | 0;
    }
    result[to] = toByte(red) | (toByte(green) << 8) | (toByte(blue) << 16);
  }
}

export function prepareBicubic(workload) {
  const { width, height, side } = workload;
  const placement = placementOf(workload);
  const across = cubicTaps(width, placement.width, -placement.left, side);
  const down = cubicTaps(height, placement.height, -placement.top, side);
  const [columns, resized] = [new Int32Array(side * height), new Int32Array(side * side)];
  const tables = tablesOf(workload);
  return (pixels, out) => {
    const words = wordsOf(pixels);
    for (let y = 0; y < height; y++) convolveToColumn(words, y * width, across, columns, y, height);
    for (let x = 0; x < side; x++) convolveToColumn(columns, x * height, down, resized, x, side);
    splitChannels(resized, out, 0, side * side, ...tables);
  };
}
