// A careful loop that brings a square map of a letterboxed frame back to that frame, which is wider than tall.

/** For each of `pixels` that lie over `count` cells from `first`: its two cells, and the weight of the second. */
function tapsOf(pixels, first, count) {
  const positions = Array.from({ length: pixels }, (_, pixel) =>
    Math.min(Math.max(((pixel + 0.5) * count) / pixels - 0.5, 0), count - 1),
  );
  return [
    Int32Array.from(positions, (position) => first + Math.floor(position)),
    Int32Array.from(positions, (position) => first + Math.ceil(position)),
    Float32Array.from(positions, (position) => position % 1),
  ];
}

/** Blends four cells for each pixel. All positions and weights are computed beforehand. */
export function prepareMapLoop({ width, height, cells }) {
  const rows = (cells * height) / width;
  const [lefts, rights, acrossWeights] = tapsOf(width, 0, cells);
  const [uppers, lowers, downWeights] = tapsOf(height, (cells - rows) / 2, rows);
  return (map, out) => {
    for (let y = 0, at = 0; y < height; y++) {
      const upper = uppers[y] * cells;
      const lower = lowers[y] * cells;
      const down = downWeights[y];
      for (let x = 0; x < width; x++) {
        const left = lefts[x];
        const right = rights[x];
        const across = acrossWeights[x];
        const top = map[upper + left] + (map[upper + right] - map[upper + left]) * across;
        const bottom = map[lower + left] + (map[lower + right] - map[lower + left]) * across;
        out[at++] = top + (bottom - top) * down;
      }
    }
  };
}
