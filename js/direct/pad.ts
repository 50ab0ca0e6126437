import { checkOptions, readChoice, readDims } from "../core/arguments.js";
import { Call } from "../core/call.js";
import { perform } from "../core/engine.js";
import { invalid, within } from "../core/error.js";
import { type Operand, readOperand } from "../core/operand.js";
import { overlap } from "../core/overlap.js";
import { readOut, Target } from "../core/target.js";
import type { Input, Output, Scalar, TensorData, TensorLike } from "../types.js";
import { type Amounts, choosePadded, padsToReach, readPads } from "./amounts.js";
import { readConstant } from "./constants.js";
import type { Result } from "./result.js";

/** How the new elements are made. `symmetric` is `reflect` with the edge repeated. */
export type PadMode = "constant" | "reflect" | "edge" | "wrap" | "symmetric";

/**
 * One amount for both sides of each padded axis, a `[before, after]` pair for each, or a single
 * pair when one axis is padded. A negative amount crops.
 */
export type Pads = number | bigint | readonly (number | bigint)[] | readonly (readonly (number | bigint)[])[];

/** A length for every padded axis, one for each, or the next multiple of a number. */
export type PadTarget = number | readonly number[] | { readonly multipleOf: number | readonly number[] };

/** The options of `pad`. */
export interface PadOptions {
  /** The axes to pad. Default: all. */
  readonly axes?: number | readonly number[] | undefined;
  /** Default: `constant`. */
  readonly mode?: PadMode | undefined;
  /** The fill: a value, one for each element of an unpadded last axis, or a one-element tensor whose bits are copied. */
  readonly value?: Scalar | TensorData | TensorLike | undefined;
  /** Where to write the result. */
  readonly out?: Output | undefined;
}

/** The options of `padTo`. */
export interface PadToOptions extends PadOptions {
  /** Where the data goes. Default: `start`. */
  readonly align?: "start" | "center" | "end" | undefined;
}

const PAD_OPTIONS = ["axes", "mode", "value", "out"];
const PAD_TO_OPTIONS = [...PAD_OPTIONS, "align"];
/** As PadMode in src/stream/pad_stream.h. */
const MODES: readonly PadMode[] = ["constant", "reflect", "edge", "wrap", "symmetric"];
const OUR_NAMES = new Map<unknown, string>([
  ["replicate", '; what PyTorch calls "replicate" is "edge"'],
  ["circular", '; what PyTorch calls "circular" is "wrap"'],
]);

function padOperand(input: Operand, axes: readonly number[], amounts: Amounts, options: PadOptions): unknown {
  const { mode: modeName, value, out: outValue } = options;
  const mode = readChoice(modeName, MODES, "mode", OUR_NAMES.get(modeName));
  const out = outValue === undefined ? undefined : readOut(outValue, "out");
  if (out && overlap(out.storage, input.storage) !== "none")
    throw invalid("out overlaps the input, and must be apart from it");
  const fill = value === undefined ? undefined : readConstant(value, input.type, "value");

  const target = new Target(out, input);
  const call = new Call([target]);
  perform(call, (wasm) => {
    if (fill) call.lend(fill.storage);
    call.putTensor(input);
    call.putList(axes);
    call.putList(amounts, axes.length);
    return wasm.pad(mode, axes.length, fill?.count ?? 0);
  });
  return input.bare ? target.array(call) : target.tensor(call);
}

/**
 * Adds elements before and after each axis, or crops it, as ONNX Pad.
 * @example
 * pad(samples, [200, 200], { mode: "reflect" });
 * pad(imageData, [[8, 8], [8, 8]], { axes: [0, 1], value: [0, 0, 0, 255] });
 */
export function pad<X extends Input>(x: X, pads: Pads, options?: PadOptions): Result<X> {
  try {
    const given = checkOptions(options, PAD_OPTIONS);
    const input = readOperand(x, "the input");
    const axes = choosePadded(given.axes, input.dims.length);
    return padOperand(input, axes, readPads(pads, axes.length), given) as Result<X>;
  } catch (error) {
    throw within("pad", error);
  }
}

/**
 * Pads or crops to a size.
 * @example
 * padTo(image, [640, 640], { axes: [0, 1], align: "center", value: 114 });
 * padTo(image, { multipleOf: 32 }, { axes: [-2, -1], mode: "edge" });
 */
export function padTo<X extends Input>(x: X, target: PadTarget, options?: PadToOptions): Result<X> {
  try {
    const given = checkOptions(options, PAD_TO_OPTIONS);
    const input = readOperand(x, "the input");
    const axes = choosePadded(given.axes, input.dims.length);
    return padOperand(input, axes, padsToReach(target, input.dims, axes, given.align), given) as Result<X>;
  } catch (error) {
    throw within("padTo", error);
  }
}

/**
 * The `[before, after]` pair that `padTo` would use for each padded axis. It takes the same options,
 * of which `axes` and `align` matter.
 * @example
 * padsFor([480, 640, 3], [640, 640], { axes: [0, 1], align: "center" }); // [[80, 80], [0, 0]]
 */
export function padsFor(
  dims: readonly number[],
  target: PadTarget,
  options?: PadToOptions,
): [number, number][] {
  try {
    const { axes, align } = checkOptions(options, PAD_TO_OPTIONS);
    const lengths = readDims(dims, "dims");
    const padded = choosePadded(axes, lengths.length);
    const amounts = padsToReach(target, lengths, padded, align);
    return padded.map((_, i) => [amounts[i] as number, amounts[padded.length + i] as number]);
  } catch (error) {
    throw within("padsFor", error);
  }
}
