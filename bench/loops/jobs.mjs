// The loops that a careful user would write for the whole jobs. Each is recompiled from its text, so
// none may refer to another. They are not type-checked, since they index arrays as users do.

/** One pass over the pixels with `x * gain + bias` worked out beforehand, and `fill` on the border alone. */
export function letterbox({ data, width, height }, [outHeight, outWidth], gains, biases, value, y) {
  const plane = outHeight * outWidth;
  const top = (outHeight - height) >> 1;
  const left = (outWidth - width) >> 1;
  const [redGain, greenGain, blueGain] = gains;
  const [redBias, greenBias, blueBias] = biases;
  let borderStart = 0;
  for (let row = 0, from = 0; row <= height; row++) {
    const start = row < height ? (top + row) * outWidth + left : plane;
    if (start > borderStart) {
      for (let at = 0; at < 3 * plane; at += plane) y.fill(value, at + borderStart, at + start);
    }
    if (row === height) break;
    borderStart = start + width;
    for (let to = start; to < borderStart; to++, from += 4) {
      y[to] = data[from] * redGain + redBias;
      y[to + plane] = data[from + 1] * greenGain + greenBias;
      y[to + 2 * plane] = data[from + 2] * blueGain + blueBias;
    }
  }
}

export function groupedSums(x, offsets, y) {
  for (let group = 1, i = 0; group < offsets.length; group++) {
    for (let sum = 0, end = offsets[group]; i < end; i++) y[i] = sum += x[i];
  }
}

export function sumsOverGaps(x, y) {
  for (let i = 0, sum = 0; i < x.length; i++) {
    const value = x[i];
    if (!Number.isNaN(value)) sum += value;
    y[i] = sum;
  }
}

/** A comparison is faster than Math.max. A NaN spreads, as it does in cummax. */
export function runningMaximum(x, y) {
  for (let i = 0, most = Number.NEGATIVE_INFINITY; i < x.length; i++) {
    const value = x[i];
    if (value > most || Number.isNaN(value)) most = value;
    y[i] = most;
  }
}

export function batchOfTokens(lists, y) {
  let longest = 0;
  for (const list of lists) longest = Math.max(longest, list.length);
  for (let row = 0, start = 0; row < lists.length; row++, start += longest) {
    const list = lists[row];
    for (let i = 0; i < list.length; i++) y[start + i] = BigInt(list[i]);
    y.fill(0n, start + list.length, start + longest);
  }
}
