// The options of padImage that no other call has.
import { checkOptions, copyList, isList, readInteger } from "../core/arguments.js";
import { invalid } from "../core/error.js";
import { show } from "../core/show.js";
import { type Amounts, padsToReach, readPads } from "./amounts.js";

type Named = Record<string, unknown>;

const SIDES = ["top", "right", "bottom", "left"];
const HEIGHT_AND_WIDTH = [0, 1];

function readSides(pads: unknown): Amounts {
  if (typeof pads !== "object") return readPads(pads, 2);
  const sides = checkOptions(pads as Named, SIDES, "pads");
  return ["top", "left", "bottom", "right"].map((side) => {
    const { [side]: amount = 0 } = sides;
    return readInteger(amount, `pads.${side}`);
  });
}

/** As a target of padTo. */
function readSize(size: unknown, [height, width]: readonly number[]): unknown {
  if (size === "square") return Math.max(height as number, width as number);
  if (typeof size === "string")
    throw invalid(`size is ${show(size)}, and the only word it takes is "square"`);
  if (typeof size !== "object") return readInteger(size, "size", 0);
  const { multipleOf } = checkOptions(size as Named, ["width", "height", "multipleOf"], "size");
  if (multipleOf !== undefined) return size;
  return ["height", "width"].map((side) => readInteger((size as Named)[side], `size.${side}`, 0));
}

/** Top, left, bottom and right. */
export function readImagePads(
  dims: readonly number[],
  pads: unknown,
  size: unknown,
  align: unknown,
): Amounts {
  if (pads !== undefined && size !== undefined)
    throw invalid("pads cannot be used with size; give one of them");
  const target = size === undefined ? dims.slice(0, 2) : readSize(size, dims);
  const toSize = padsToReach(target, dims, HEIGHT_AND_WIDTH, align);
  return pads === undefined ? toSize : readSides(pads);
}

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

/** A scale, a mean and a deviation, for all channels or for each in turn: ChannelConstants in the C++. */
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
