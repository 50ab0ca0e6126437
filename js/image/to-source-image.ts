import { invalid, within } from "../core/errors/error.js";
import { show, showDims } from "../core/errors/show.js";
import { CallContext } from "../core/runtime/call-context.js";
import { putList } from "../core/runtime/mailbox.js";
import { link, perform } from "../core/runtime/runtime.js";
import { checkOptions, readChoice, readInteger } from "../core/tensor/arguments.js";
import { readConstant } from "../core/tensor/constants.js";
import { type Operand, operandOf, takeApart } from "../core/tensor/operand.js";
import { apartFrom, overlap } from "../core/tensor/overlap.js";
import type { Result } from "../core/tensor/result.js";
import { readOut, Target } from "../core/tensor/target.js";
import type { ImageLike, Output, TensorLike } from "../core/types.js";
import { MAP_FILTERS } from "../wasm/generated/abi.js";
import { mapsModule } from "../wasm/maps.js";
import { type Placement, readPlacement } from "./coordinates.js";
import type { Rectangle } from "./geometry.js";

/** What `toSourceImage` reads of a result of `padImage`. It does not need the data. */
interface PlacedPicture extends Readonly<Placement> {
  readonly width: number;
  readonly height: number;
  readonly sourceWidth: number;
  readonly sourceHeight: number;
  readonly crop: Readonly<Rectangle>;
}

/** The options of `toSourceImage`. */
export interface ToSourceImageOptions {
  /** Default: `linear` for floats. Integers and bool hold labels, and take only `nearest`. */
  readonly filter?: (typeof MAP_FILTERS)[number] | undefined;
  /** For pixels that the model did not see, after a crop. Default: 0. */
  readonly value?: number | bigint | boolean | undefined;
  /** Where to write the result. It must not overlap the map. */
  readonly out?: Output | undefined;
}

const OPTIONS = ["filter", "value", "out"];

/** The names of a result's properties for each axis: down, and then across. */
const AXES = [
  { edge: "top", scale: "scaleY", start: "y", side: "height", sourceSide: "sourceHeight" },
  { edge: "left", scale: "scaleX", start: "x", side: "width", sourceSide: "sourceWidth" },
] as const;

/** The members of an AxisPlacement, which src/image/maps/axis.h describes. */
function readAxis(result: PlacedPicture, names: (typeof AXES)[number]): number[] {
  const edge = readPlacement(result, names.edge);
  const scale = readPlacement(result, names.scale);
  const picture = readInteger(result[names.sourceSide], `result.${names.sourceSide}`, 0);
  const minLength = Math.min(picture, 1);
  const start = readInteger(result.crop?.[names.start], `result.crop.${names.start}`);
  const length = readInteger(result.crop[names.side], `result.crop.${names.side}`, minLength);
  const scaled = readInteger(
    Math.round(length * scale),
    `the ${names.side} that result.${names.scale} gives`,
    minLength,
  );
  const offset = readInteger(Math.round(edge + start * scale), `result.${names.edge}`);
  return [picture, start, length, scaled, offset, readInteger(result[names.side], `result.${names.side}`, 0)];
}

function readMap(map: unknown): Operand {
  const operand = operandOf(takeApart(map, "the map"), "the map");
  const { dims } = operand;
  // A picture has its channels last, where they would be taken for the width.
  const { height, width } = map as Partial<ImageLike>;
  if (typeof height !== "number" || (height === dims.at(-2) && width === dims.at(-1))) return operand;
  throw invalid(
    `the map is a picture of dims ${showDims(dims)}, and its last two dims must be its height and width; for one channel, pass { data, dims: [${height}, ${show(width)}] }`,
  );
}

function resample(result: PlacedPicture, map: unknown, options: ToSourceImageOptions): unknown {
  const { filter, value, out: outValue } = options;
  const placements = AXES.flatMap((names) => readAxis(result, names));
  const input = readMap(map);
  const usualFilter = input.type.kind === "float" ? "linear" : "nearest";
  const filterNumber = readChoice(filter === undefined ? usualFilter : filter, MAP_FILTERS, "filter");
  const out = outValue === undefined ? undefined : readOut(outValue, "out");
  if (out && overlap(out.storage, input.storage) !== "none")
    throw invalid("out overlaps the map, and must be apart from it");
  const fill = value === undefined ? undefined : readConstant(value, input.type, "value");
  if (fill && fill.count !== 1) throw invalid(`value has ${fill.count} elements, and must have one`);

  const source = out ? apartFrom(out.storage, input) : input;
  const target = new Target(out, input);
  const context = new CallContext([target]);
  const wasm = link(mapsModule);
  perform(context, () => {
    context.putTensor(source);
    putList(placements);
    return wasm.toSourceImage(filterNumber, fill ? context.register(fill.storage) : 0);
  });
  return target.tensor(context);
}

/**
 * Brings a model's mask, depth or label map back to the original picture. The last two dims of `map` cover
 * `result`, at any resolution. They become the picture's height and width.
 * @example
 * const input = padImage(image, options);
 * const mask = toSourceImage(input, { data: logits, dims: [160, 160] });
 */
export function toSourceImage<X extends TensorLike>(
  result: PlacedPicture,
  map: X,
  options?: ToSourceImageOptions,
): Result<X> {
  try {
    return resample(result, map, checkOptions(options, OPTIONS)) as Result<X>;
  } catch (error) {
    throw within("toSourceImage", error);
  }
}
