import { invalid, within } from "../core/errors/error.js";
import { CallContext } from "../core/runtime/call-context.js";
import { putList } from "../core/runtime/mailbox.js";
import { link, perform } from "../core/runtime/runtime.js";
import { dataType } from "../core/storage/data-types.js";
import { checkOptions, givenNames, isList, readDims } from "../core/tensor/arguments.js";
import { readConstant } from "../core/tensor/constants.js";
import { countIn, operandOf, type Parts, release, takeApart, typeOf } from "../core/tensor/operand.js";
import { apartFrom, overlap } from "../core/tensor/overlap.js";
import { formatNameOf } from "../core/tensor/picture-format.js";
import type { Padded } from "../core/tensor/result.js";
import { asPreviousResult, withProperties } from "../core/tensor/result-properties.js";
import { type Out, readOut, sameDims, Target } from "../core/tensor/target.js";
import type {
  ArrowVector,
  DataType,
  ImageLike,
  Input,
  Output,
  Scalar,
  Tensor,
  TensorData,
  TensorLike,
} from "../core/types.js";
import { padModule } from "../wasm/pad.js";
import { choosePadded, padsToReach, readPads } from "./amounts.js";
import { readMode } from "./mode.js";
import { findPlan, type PadShape, padSmall, padSmallTensor } from "./small.js";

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
export interface PadOptions<T extends DataType | undefined = undefined> {
  /** The axes to pad. Default: all, but for a picture its height and width unless three amounts are given. */
  readonly axes?: number | readonly number[] | undefined;
  /** Default: `constant`. */
  readonly mode?: PadMode | undefined;
  /** The fill: a value, one for each element of an unpadded last axis, or a one-element tensor whose bits are copied. */
  readonly value?: Scalar | TensorData | TensorLike | undefined;
  /** The result's type: what a plain array is read as, or one that a typed array is widened to. */
  readonly type?: T;
  /** Where to write the result. */
  readonly out?: Output | undefined;
}

/** The options of `padTo`. */
export interface PadToOptions<T extends DataType | undefined = undefined> extends PadOptions<T> {
  /** Where the data goes. Default: `start`. */
  readonly align?: "start" | "center" | "end" | undefined;
}

const PAD_OPTIONS = ["out", "mode", "value", "axes", "type"];
const PAD_TO_OPTIONS = /* @__PURE__ */ PAD_OPTIONS.concat("align");

type AnyOptions = Partial<PadToOptions<DataType | undefined>>;

function padAny(
  shape: PadShape,
  parts: Parts,
  out: Out | undefined,
  value: unknown,
  typeName: unknown,
): unknown {
  const asked = typeName === undefined ? undefined : dataType(typeName);
  const input = operandOf(parts, "the input", asked);
  const type = asked ?? input.type;
  if (out && overlap(out.storage, input.storage) !== "none")
    throw invalid("out overlaps the input, and must be apart from it");
  const fill = value === undefined ? undefined : readConstant(value, type, "value");

  const { mode, axes, amounts } = shape;
  const source = out ? apartFrom(out.storage, input) : input;
  const target = new Target(out, input);
  const context = new CallContext([target]);
  const wasm = link(padModule);
  perform(context, () => {
    context.putTensor(source);
    putList(axes);
    putList(amounts, axes.length);
    return wasm.pad(
      mode,
      axes.length,
      type.code,
      fill ? context.register(fill.storage) : 0,
      fill?.count ?? 0,
    );
  });
  release(input);
  return target.result(context);
}

/** The options, each read once. */
interface Request {
  axes: unknown;
  mode: unknown;
  value: unknown;
  type: unknown;
  out: unknown;
  align: unknown;
}

function readRequest(options: AnyOptions | undefined, known: readonly string[]): Request {
  const names = givenNames(options, known);
  const given = options as AnyOptions;
  let axes: unknown, mode: unknown, value: unknown, type: unknown, out: unknown, align: unknown;
  for (let i = 0; i < names.length; i++) {
    const name = names[i];
    if (name === "out") out = given.out;
    else if (name === "mode") mode = given.mode;
    else if (name === "value") value = given.value;
    else if (name === "axes") axes = given.axes;
    else if (name === "type") type = given.type;
    else if (name === "align" && known === PAD_TO_OPTIONS) align = given.align;
    else checkOptions(options, known);
  }
  return { axes, mode, value, type, out, align };
}

const HEIGHT_AND_WIDTH = [0, 1];

/** An ImageData or the like. A result of `padImage` also has dims, and is a picture if its channels are last. */
function isPicture(x: unknown, { image, dims }: Parts): boolean {
  if (dims?.length !== 3) return false;
  const { height, width, channels } = x as Required<ImageLike>;
  return image === true || sameDims(dims, [height, width, channels]);
}

/** Whether `size` lists something for each of a picture's three axes. */
function coversChannels(size: unknown): boolean {
  const amounts = isList(size) ? size : (size as { multipleOf?: unknown } | undefined)?.multipleOf;
  return isList(amounts) && amounts.length === 3;
}

/** `size` is the argument `pads` of `pad`, or with `toSize` the argument `target` of `padTo`. */
function readShape(
  input: Parts,
  picture: boolean,
  size: unknown,
  request: Request,
  toSize: boolean,
): PadShape {
  const plainType = input.arrayClass || request.type === undefined ? undefined : dataType(request.type);
  const dims = input.dims ?? [countIn(input, typeOf(input, plainType))];
  const keepsChannels = request.axes === undefined && picture && !coversChannels(size);
  const axes = keepsChannels ? HEIGHT_AND_WIDTH : choosePadded(request.axes, dims.length);
  const amounts = toSize ? padsToReach(size, dims, axes, request.align) : readPads(size, axes.length);
  return { mode: readMode(request.mode), dims, axes, amounts };
}

/** The `format` of the picture `x` once it is padded to `channels`, if one still describes it. */
function paddedFormat(x: unknown, { dims, axes, amounts }: PadShape, channels: unknown): unknown {
  if (channels === dims[2]) return (x as { format?: unknown }).format;
  // A picture with no format has red first, so blue must still be named when only alpha comes or goes.
  const movesColours = amounts[axes.findIndex((axis) => axis === 2 || axis === -1)] !== 0;
  if (movesColours || !formatNameOf(x).startsWith("BGR")) return undefined;
  return channels === 3 ? "BGR" : channels === 4 ? "BGRA" : undefined;
}

/** The properties that make the padded `x` a picture too. */
function pictureProperties(x: unknown, shape: PadShape, [height, width, channels]: readonly number[]) {
  const format = paddedFormat(x, shape, channels);
  return format === undefined ? { width, height, channels } : { width, height, channels, format };
}

function padBy(x: unknown, size: unknown, request: Request, toSize: boolean): unknown {
  const { value, type, out } = request;
  const input = takeApart(x, "the input");
  const keepsType = type === undefined || type === input.arrayClass?.type.name;
  const picture = isPicture(x, input);
  const previous = picture ? asPreviousResult(out) : undefined;
  const shape = readShape(input, picture, size, request, toSize);
  const plan = keepsType ? findPlan(input, shape) : undefined;
  const result =
    (plan && (input.dims ? padSmallTensor : padSmall)(plan, input.data, out, value)) ??
    padAny(shape, input, out === undefined ? undefined : readOut(out, "out"), value, type);
  if (!picture) return result;
  const tensor = result as Tensor;
  return withProperties(tensor, pictureProperties(x, shape, tensor.dims), previous);
}

/**
 * Adds elements before and after each axis, or crops it, as ONNX Pad.
 * @example
 * pad(samples, [200, 200], { mode: "reflect" });
 * pad({ data, dims: [height, width] }, [[1, 1], [2, 2]], { value: -1 });
 */
export function pad<X extends Input | ArrowVector, T extends DataType | undefined = undefined>(
  x: X,
  pads: Pads,
  options?: PadOptions<T>,
): Padded<X, T> {
  try {
    return padBy(x, pads, readRequest(options, PAD_OPTIONS), false) as Padded<X, T>;
  } catch (error) {
    throw within("pad", error);
  }
}

/**
 * Pads or crops to a size.
 * @example
 * padTo([101, 7], 5, { type: "int64" });
 * padTo(features, { multipleOf: 32 }, { axes: [-2, -1], mode: "edge" });
 */
export function padTo<X extends Input | ArrowVector, T extends DataType | undefined = undefined>(
  x: X,
  target: PadTarget,
  options?: PadToOptions<T>,
): Padded<X, T> {
  try {
    return padBy(x, target, readRequest(options, PAD_TO_OPTIONS), true) as Padded<X, T>;
  } catch (error) {
    throw within("padTo", error);
  }
}

function checkAxes(axes: readonly number[], rank: number): void {
  const wasm = link(padModule);
  perform(new CallContext(), () => {
    putList(axes);
    return wasm.checkAxes(axes.length, rank);
  });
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
  options?: PadToOptions<DataType | undefined>,
): [number, number][] {
  try {
    const { axes, align } = checkOptions(options, PAD_TO_OPTIONS);
    const lengths = readDims(dims, "dims");
    const padded = choosePadded(axes, lengths.length);
    checkAxes(padded, lengths.length);
    const amounts = padsToReach(target, lengths, padded, align);
    return padded.map((_, i) => [amounts[i] as number, amounts[padded.length + i] as number]);
  } catch (error) {
    throw within("padsFor", error);
  }
}
