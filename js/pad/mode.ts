// The option `mode`.
import { readChoice } from "../core/tensor/arguments.js";
import { PAD_MODES } from "../wasm/generated/abi.js";

const PYTORCH_ADVICE = /* @__PURE__ */ new Map<unknown, string>([
  ["replicate", '; what PyTorch calls "replicate" is "edge"'],
  ["circular", '; what PyTorch calls "circular" is "wrap"'],
]);

/** Gives the number of the C++ PadMode. */
export function readMode(mode: unknown): number {
  const index = mode === undefined ? 0 : PAD_MODES.indexOf(mode as "constant");
  return index >= 0 ? index : readChoice(mode, PAD_MODES, "mode", PYTORCH_ADVICE.get(mode));
}
