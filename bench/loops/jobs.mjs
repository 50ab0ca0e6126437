// The loops that a careful user would write for contestants/jobs.mjs. Each is recompiled from its text, so
// none may refer to another. They are not type-checked, since they index arrays as users do.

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

export function batchOfSequences(sequences, zero, y) {
  let longest = 0;
  for (const sequence of sequences) longest = Math.max(longest, sequence.length);
  for (let row = 0, start = 0; row < sequences.length; row++, start += longest) {
    const sequence = sequences[row];
    y.set(sequence, start);
    y.fill(zero, start + sequence.length, start + longest);
  }
}
