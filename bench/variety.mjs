// @ts-check
// An engine specialises a function for the arguments that it has seen. An app passes scanpad many kinds,
// so the benchmark does too before it times anything. The rival loops each see only one.

/** @import { Library } from "./types.js" */

const ROUNDS = 300;
const LENGTH = 24;

/** @param {Library} library */
export function useOtherTypesAndOptions({ cumprod, cumsum, pad, padSequences, padTo }) {
  const arrays = [Float32Array, Float64Array, Int32Array, Uint32Array, BigInt64Array].map(
    (Elements) => new Elements(LENGTH),
  );
  const bytes = new Uint8Array(LENGTH);
  for (let round = 0; round < ROUNDS; round++) {
    for (const data of arrays) {
      const matrix = { data, dims: [4, 6] };
      cumsum(data);
      cumsum(data, { out: data });
      cumsum(data, { reverse: true, exclusive: true });
      cumsum(data, { initial: 1, includeInitial: true });
      cumsum(matrix, { axis: round % 2, out: matrix });
      cumsum(matrix, { axis: [0, 1] });
      cumprod(data, { sequential: true });
      pad(data, 1 + (round % 3));
      pad(data, [2, -2], { mode: "wrap", out: data.slice() });
      pad(
        matrix,
        [
          [0, 1],
          [2, 0],
        ],
        { mode: "edge" },
      );
      pad(matrix, 1, { axes: [1], value: 7 });
      padTo(data, { multipleOf: 16 }, { mode: "symmetric" });
      // A baseline from before padSequences lacks it.
      padSequences?.([data, data.slice(0, 5)], { align: "end" });
    }
    cumsum(bytes, { type: "uint32" });
    cumsum([1, 2, 3]);
    pad(bytes, 3, { mode: "reflect" });
  }
}
