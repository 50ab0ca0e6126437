// The option `mode`.
import { readChoice } from "../core/arguments.js";
import { PAD_MODES } from "../wasm/generated/abi.js";

const OUR_NAMES = /* @__PURE__ */ new Map<unknown, string>([
  ["replicate", '; what PyTorch calls "replicate" is "edge"'],
  ["circular", '; what PyTorch calls "circular" is "wrap"'],
]);

/** Gives the number of the C++ PadMode. */
export function readMode(mode: unknown): number {
  for (let index = 0; index < PAD_MODES.length; index++) if (mode === PAD_MODES[index]) return index;
  return readChoice(mode, PAD_MODES, "mode", mode === undefined ? "" : OUR_NAMES.get(mode));
}
