// The values in padImage's result: the options `scale`, `mean`, `std`, `value` and `background`.

import { invalid } from "../core/errors/error.js";
import { show } from "../core/errors/show.js";
import type { TypeInfo } from "../core/storage/data-types.js";
import { elementAt } from "../core/storage/elements.js";
import { copyList, isList } from "../core/tensor/arguments.js";
import { type Constant, readConstant } from "../core/tensor/constants.js";
import type { Operand } from "../core/tensor/operand.js";

function readEachChannel(given: unknown, label: string, channels: number): number[] {
  const values = isList(given) ? copyList(given, label) : [given];
  if (values.length !== 1 && values.length !== channels) {
    throw invalid(
      `${label} has ${values.length} elements, and must have one, or one for each of the result's ${channels} channels`,
    );
  }
  const divides = label === "std";
  const wrong = values.findIndex((value) => !Number.isFinite(value) || (divides && value === 0));
  if (wrong < 0) return values as number[];
  const place = isList(given) ? `${label}[${wrong}]` : label;
  throw invalid(
    `${place} is ${show(values[wrong])}, and must be a finite number${divides ? " other than 0" : ""}`,
  );
}

/**
 * A flat list of triples, each a scale, a mean and a deviation: ChannelConstants in the C++. There is one
 * triple for each channel, or a single one if all channels share it.
 */
export function readNormalisation(
  channels: number,
  scale: unknown = 1,
  mean: unknown = 0,
  std: unknown = 1,
): number[] {
  const lists = [
    readEachChannel(scale, "scale", channels),
    readEachChannel(mean, "mean", channels),
    readEachChannel(std, "std", channels),
  ];
  const constants: number[] = [];
  const count = lists.every(({ length }) => length === 1) ? 1 : channels;
  for (let channel = 0; channel < count; channel++) {
    for (const list of lists) constants.push(list[channel % list.length] as number);
  }
  return constants;
}

/**
 * For a call without `scale`: refuses to normalise integer pixels with `constants` that only make sense for 0
 * to 1. Those are fractions, such as a mean of 0.485, with no constant above 1 beside them.
 */
export function checkWorksUnscaled(imageType: TypeInfo, constants: readonly number[]): void {
  if (imageType.kind !== "int" && imageType.kind !== "uint") return;
  if (constants.every(Number.isInteger) || constants.some((constant) => Math.abs(constant) > 1)) return;
  throw invalid(
    `mean and std are for pixels from 0 to 1, but the image is ${imageType.name}; add scale: 1 / 255` +
      `${imageType.name === "uint8" ? "" : " (or 1 over the brightest value, if that is not 255)"}, or scale: 1 to use the pixels as they are`,
  );
}

/** The lowest and highest values of an integer type or of bool. */
function rangeOf({ kind, bits }: TypeInfo): [number, number] {
  if (kind === "int") return [-(2 ** (bits - 1)), 2 ** (bits - 1) - 1];
  return [0, kind === "bool" ? 1 : 2 ** bits - 1];
}

/**
 * Refuses a `value` that was meant as a pixel, such as 114 beside pixels that are scaled to 0..1. Low values
 * pass, since -1 or -Infinity is a usual way to mark a border.
 */
export function checkValueInRange(
  value: Constant,
  type: TypeInfo,
  imageType: TypeInfo,
  constants: readonly number[],
): void {
  if (imageType.kind === "float" || type.kind !== "float") return;
  const highest: number[] = [];
  for (let at = 0; at < constants.length; at += 3) {
    const [scale, mean, std] = constants.slice(at, at + 3) as [number, number, number];
    highest.push(Math.max(...rangeOf(imageType).map((pixel) => (pixel * scale - mean) / std)));
  }
  const overall = highest.reduce((most, each) => Math.max(most, each));
  // The highest pixel itself may have been rounded up, to the result's type or to float32.
  const rounding = type.bits === 16 ? 2 ** -8 : 2 ** -22;
  for (let index = 0; index < value.count; index++) {
    const element = Number(elementAt({ type: type.name, data: value.storage.data, dims: [] }, index));
    const limit = value.count === highest.length ? (highest[index] as number) : overall;
    if (element !== 0 && element > limit + Math.abs(limit) * rounding) {
      throw invalid(
        `${value.count === 1 ? "value" : `value[${index}]`} is ${element}, but no normalised pixel is above ${Number(limit.toPrecision(6))}; ` +
          "value is written as it is, so give the border's colour as background, which is normalised like a pixel",
      );
    }
  }
}

function opaqueAlpha(type: TypeInfo): number | bigint {
  if (type.kind === "float") return 1;
  return type.bits === 64 ? 2n ** (type.kind === "int" ? 63n : 64n) - 1n : rangeOf(type)[1];
}

/**
 * An RGB or RGBA `background` for a gray image: its three colours, or one gray if they are equal, which spares
 * the image from being read as RGB.
 */
function readColourForGray(given: readonly unknown[], type: TypeInfo, channels: number): Constant {
  const [red, green, blue] = given;
  const isGray = Object.is(red, green) && Object.is(red, blue);
  return readConstant(isGray ? Array(channels).fill(red) : [red, green, blue], type, "background");
}

/**
 * `background` as one whole pixel of the image. It is given with red first, even if the image is `blueFirst`.
 * If the call `hasFormat`, it may be RGB or RGBA whatever the image is. The pixel for a gray image can then have
 * three elements.
 */
export function readBackground(
  background: unknown,
  { type, dims }: Operand,
  blueFirst: boolean,
  hasFormat: boolean,
): Constant {
  const channels = dims[2] as number;
  // Two channels of floats or signed integers are more likely a vector than gray and alpha.
  const hasAlpha = channels === 4 || (channels === 2 && type.kind === "uint");
  const colours = hasAlpha ? channels - 1 : channels;
  const given = isList(background) ? copyList(background, "background") : [background];
  const isColour = hasFormat && (given.length === 3 || given.length === 4);
  if (![1, colours, channels].includes(given.length) && !isColour) {
    const start = `background has ${given.length} elements, and must have one`;
    if (hasFormat) throw invalid(`${start}, or red, green and blue`);
    const forColours = hasAlpha && colours > 1 ? `, one for each of the ${colours} colours` : "";
    const advice = given.length === 3 && channels < 3 ? '; for a colour, add format: "rgb"' : "";
    throw invalid(`${start}${forColours}, or one for each of the image's ${channels} channels${advice}`);
  }
  // This names a wrong element as the caller gave it, before it is repeated.
  const asGiven = readConstant(given, type, "background");
  if (given.length === channels && !blueFirst) return asGiven;
  if (isColour && channels < 3) return readColourForGray(given, type, channels);
  const pixel = Array.from({ length: colours }, (_, channel) => given[channel % given.length]);
  if (blueFirst) pixel.reverse();
  return readConstant(hasAlpha ? [...pixel, given[colours] ?? opaqueAlpha(type)] : pixel, type, "background");
}
