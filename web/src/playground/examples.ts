import type { State } from "./state.js";

/** Each lists what it changes in the opening example. */
export const EXAMPLES: Record<string, Partial<State>> = {
  "Mirrored border": {},
  "Wider than the data": { x: "1 2 3", pads: "5, 5", mode: "symmetric" },
  "Crop, then pad": { x: "1 2 3 4 5", pads: "-2, 4" },
  "Colour border": {
    x: "10 20 30\n40 50 60",
    dtype: "uint8",
    mode: "constant",
    pads: "1",
    axes: "0",
    value: "255, 128, 0",
  },
  "Three axes": { x: "1 2 3\n4 5 6\n\n7 8 9\n10 11 12", mode: "wrap", pads: "[[0, 1], [1, 0], [1, 1]]" },
  "Running total": { op: "cumsum", x: "3 1 4 1 5 9 2 6" },
  "Integral image": { op: "cumsum", dtype: "uint8", type: "uint32", axis: "0, 1", includeInitial: "1" },
  "Position ids": { op: "cumsum", x: "0 0 1 1 1\n1 1 1 1 1", dtype: "int64", exclusive: "1" },
  "Highest so far": { op: "cummax", x: "3 1 4 1 5 9 2 6" },
  Gaps: { op: "cumsum", x: "2 NaN 3 NaN NaN 1", skipNaN: "1" },
  "Totals by group": { op: "cumsum", x: "3 1 4 1 5 9 2 6", offsets: "0, 3, 5, 8" },
  "Ragged batch": {
    op: "padSequences",
    x: "101 7592 102\n101 2129 2024 2017 102\n101 102",
    dtype: "int64",
    mask: "int64",
  },
};
