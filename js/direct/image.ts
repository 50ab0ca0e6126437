import { checkOptions, readChoice } from "../core/arguments.js";
import { type ArrayClass, classOf } from "../core/arrays.js";
import { CallContext } from "../core/call-context.js";
import { dataType, type TypeInfo } from "../core/data-types.js";
import { invalid, within } from "../core/error.js";
import { putList } from "../core/mailbox.js";
import { type Operand, operandOf, takeApart } from "../core/operand.js";
import { apartFrom, overlap } from "../core/overlap.js";
import { link, perform } from "../core/runtime.js";
import { showDims } from "../core/show.js";
import { readOut, Target } from "../core/target.js";
import type { DataType, ImageLike, Output, TensorLike } from "../types.js";
import { imageModule } from "../wasm/image.js";
import { readConstant } from "./constants.js";
import { readImagePads, readNormalisation } from "./image-options.js";
import { openTensor } from "./open-tensor.js";
import type { PadToOptions } from "./pad.js";
import { readMode } from "./pad-mode.js";
import type { Result } from "./result.js";

/** One number, or one for each channel of the result. */
type PerChannel = number | readonly number[] | Float32Array | Float64Array;

/** The options of `padImage`. */
export interface PadImageOptions<T extends DataType | undefined = DataType | undefined>
  extends Pick<PadToOptions, "align" | "mode"> {
  /** Pixels to add to every side, or to each. A negative amount crops. */
  readonly pads?:
    | number
    | { readonly [Side in "top" | "right" | "bottom" | "left"]?: number | undefined }
    | undefined;
  /** In place of `pads`: the size to pad or crop to. `"square"` is the longer side. */
  readonly size?:
    | number
    | { readonly width: number; readonly height: number }
    | { readonly multipleOf: number }
    | "square"
    | undefined;
  /** Keep only the colours of RGB or RGBA pixels, in this order. Default: the channels as they are. */
  readonly format?: "rgb" | "bgr" | undefined;
  /** The order of the result's dims. `n` is a batch of 1. Default: `hwc`. */
  readonly layout?: "hwc" | "chw" | "nhwc" | "nchw" | undefined;
  /** The result's type: any float, or an integer type that holds the image's values. Default: the image's. */
  readonly type?: T;
  /** Each pixel becomes `(x * scale - mean) / std`, which needs a float result. Default: 1. */
  readonly scale?: PerChannel | undefined;
  /** Default: 0. */
  readonly mean?: PerChannel | undefined;
  /** Default: 1. */
  readonly std?: PerChannel | undefined;
  /** The fill, which is not normalised: one value, or one for each channel of the result. Default: 0. */
  readonly value?: PadToOptions["value"];
  /** Where to write the result. */
  readonly out?: Output | undefined;
}

/** What `padImage` gives for an image of type `X` and the `type` option `T`. */
export type PaddedImage<X, T extends DataType | undefined = undefined> = Result<X, T> & {
  width: number;
  height: number;
  channels: number;
  /** The column where the picture's first pixel lies. It is negative after a crop. */
  left: number;
  /** The row where it lies. */
  top: number;
};

// biome-ignore format: a short list
const OPTIONS = ["size", "pads", "align", "mode", "format", "layout", "type", "scale", "mean", "std", "value", "out"];
const FORMATS = ["rgb", "bgr"];
const LAYOUTS = ["hwc", "chw", "nhwc", "nchw"];

/** It holds the constants of four channels, so that a call with `out` allocates no buffer. */
let fewConstants: Float64Array | undefined;

function registerConstants(context: CallContext, constants: readonly number[]): number {
  fewConstants ??= new Float64Array(12);
  const room = constants.length > fewConstants.length ? new Float64Array(constants.length) : fewConstants;
  room.set(constants);
  return context.arrays.add(room, classOf(room) as ArrayClass);
}

function readImage(image: unknown, plainType: TypeInfo | undefined): Operand {
  const parts = takeApart(image, "the image");
  const input = operandOf(parts, "the image", plainType);
  if (parts.image) return input;
  const { dims } = input;
  // A result in planes has all of these too, and its dims would be misread.
  const { height = dims[0], width = dims[1] } = image as Partial<ImageLike>;
  if (dims.length === 3 && height === dims[0] && width === dims[1]) return input;
  throw invalid(
    `the image has dims ${showDims(dims)}, and they must be its [height, width, channels]; or pass { data, width, height }`,
  );
}

function padImageAs(image: unknown, options: PadImageOptions): unknown {
  const { pads, size, align, mode, format, layout, type: typeName, scale, mean, std, value } = options;
  const { out: outValue } = options;
  const asked = typeName === undefined ? undefined : dataType(typeName);
  const normalises = scale !== undefined || mean !== undefined || std !== undefined;
  const input = readImage(image, normalises ? undefined : asked);
  const type = asked ?? input.type;
  const amounts = readImagePads(input.dims, pads, size, align);
  const modeNumber = readMode(mode);
  const colours = format !== undefined;
  const reversed = FORMATS[readChoice(format, FORMATS, "format")] === "bgr";
  const order = LAYOUTS[readChoice(layout, LAYOUTS, "layout")] as string;
  const channels = colours ? 3 : (input.dims[2] as number);
  const constants = normalises ? readNormalisation(channels, scale, mean, std) : [];
  const out = outValue === undefined ? undefined : readOut(outValue, "out");
  if (out && overlap(out.storage, input.storage) !== "none")
    throw invalid("out overlaps the image, and must be apart from it");
  const fill = value === undefined ? undefined : readConstant(value, type, "value");

  const source = out ? apartFrom(out.storage, input) : input;
  const target = new Target(out, input);
  const context = new CallContext([target]);
  const wasm = link(imageModule);
  perform(context, () => {
    context.putTensor(source);
    putList(amounts);
    return wasm.padImage(
      modeNumber,
      +colours,
      +reversed,
      +order.endsWith("chw"),
      +order.startsWith("n"),
      type.code,
      fill ? context.register(fill.storage) : 0,
      fill?.count ?? 0,
      normalises ? registerConstants(context, constants) : 0,
      constants.length / 3,
    );
  });
  const [width, height] = [target.dims[order.indexOf("w")], target.dims[order.indexOf("h")]];
  return Object.assign(openTensor(target, context), {
    width,
    height,
    channels,
    left: amounts[1],
    top: amounts[0],
  });
}

/**
 * Pads or crops a picture's height and width, and converts it in the same pass. The image is an
 * `ImageData` or the like, or a tensor of dims `[height, width, channels]`.
 * @example
 * padImage(imageData, { pads: 8, value: [0, 0, 0, 255] });
 * padImage(imageData, { size: 640, align: "center", format: "rgb", layout: "nchw", type: "float32", scale: 1 / 255 });
 */
export function padImage<X extends ImageLike | TensorLike, T extends DataType | undefined = undefined>(
  image: X,
  options?: PadImageOptions<T>,
): PaddedImage<X, T> {
  try {
    return padImageAs(image, checkOptions(options, OPTIONS)) as PaddedImage<X, T>;
  } catch (error) {
    throw within("padImage", error);
  }
}
