import type { PadMode } from "scanpad";

/** Each mode's rule, and its name elsewhere. NumPy uses the same five names. */
export const PAD_MODES: Record<PadMode, { rule: string; alias: string }> = {
  constant: { rule: "Fills with one value.", alias: "OpenCV: CONSTANT" },
  edge: { rule: "Repeats the edge cell.", alias: "PyTorch: replicate" },
  reflect: { rule: "Mirrors about the edge cell, which appears once.", alias: "OpenCV: REFLECT_101" },
  symmetric: {
    rule: "Mirrors past the edge cell, which appears twice.",
    alias: "OpenCV: REFLECT. Not in ONNX",
  },
  wrap: { rule: "Carries on from the far side.", alias: "PyTorch: circular" },
};

export const PAD_MODE_NAMES = Object.keys(PAD_MODES) as PadMode[];
