// The same job done three ways, each allocating or reusing its result in the same way.
import { alloc, cumsum, pad } from "scanpad";
import type { Contender, Operation, Request } from "./protocol.js";

const BORDER = 2;

interface Matrix {
  readonly data: Float32Array;
  readonly dims: readonly number[];
}

interface Job {
  resultSide(side: number): number;
  /** The dims that the job uses for `side * side` elements. */
  dims(side: number): number[];
  scanpad(x: Matrix, out?: Matrix): Float32Array;
  loop(x: Float32Array, side: number, y: Float32Array): Float32Array;
}

function cumsumLoop(x: Float32Array, _side: number, y: Float32Array): Float32Array {
  let sum = 0;
  for (let i = 0; i < x.length; i++) {
    sum += x[i] as number;
    y[i] = sum;
  }
  return y;
}

/** Rows shorter than this are quicker to copy by element than through a subarray. */
const SHORT_ROW = 64;

function reflectLoop(x: Float32Array, side: number, y: Float32Array): Float32Array {
  const last = side - 1;
  const width = side + 2 * BORDER;
  for (let row = 0; row < width; row++) {
    const from = (last - Math.abs(last - Math.abs(row - BORDER))) * side;
    const to = row * width + BORDER;
    if (side < SHORT_ROW) for (let i = 0; i < side; i++) y[to + i] = x[from + i] as number;
    else y.set(x.subarray(from, from + side), to);
    for (let i = 1; i <= BORDER; i++) {
      y[to - i] = x[from + i] as number;
      y[to + last + i] = x[from + last - i] as number;
    }
  }
  return y;
}

const JOBS: Record<Operation, Job> = {
  cumsum: {
    resultSide: (side) => side,
    dims: (side) => [side * side],
    scanpad: (x, out) => cumsum(x, { out }).data,
    loop: cumsumLoop,
  },
  pad: {
    resultSide: (side) => side + 2 * BORDER,
    dims: (side) => [side, side],
    scanpad: (x, out) => pad(x, BORDER, { mode: "reflect", out }).data,
    loop: reflectLoop,
  },
};

export interface Workload {
  readonly run: Record<Contender, () => Float32Array>;
  dispose(): void;
}

export function createWorkload({ operation, memory }: Request, size: number): Workload {
  const job = JOBS[operation];
  const side = Math.sqrt(size);
  const [dims, resultDims] = [job.dims(side), job.dims(job.resultSide(side))];
  const resultSize = job.resultSide(side) ** 2;

  // Sums of zeros and ones are exact in any order, so the results can be compared for equality.
  const data = new Float32Array(size).map(() => Math.round(Math.random()));
  const resident = memory === "resident" ? [alloc("float32", dims), alloc("float32", resultDims)] : [];
  resident[0]?.data.set(data);
  const reused = () => (memory === "fresh" ? undefined : new Float32Array(resultSize));
  const [scanpadOut, loopOut, copyOut] = [reused(), reused(), reused()];
  const x = resident[0] ?? { data, dims };
  const out = resident[1] ?? (scanpadOut && { data: scanpadOut, dims: resultDims });

  return {
    run: {
      scanpad: () => job.scanpad(x, out),
      loop: () => job.loop(data, side, loopOut ?? new Float32Array(resultSize)),
      copy() {
        copyOut?.set(data);
        return copyOut ?? data.slice();
      },
    },
    dispose() {
      for (const tensor of resident) tensor.dispose();
    },
  };
}
