// Where a picture goes in padImage's result: the options `crop`, `fit`, `resize`, `size`, `pads` and `align`.

import { invalid } from "../core/errors/error.js";
import { show } from "../core/errors/show.js";
import { checkOptions, isList, readChoice, readInteger } from "../core/tensor/arguments.js";
import { type Amounts, padsToReach, readPads } from "../pad/amounts.js";

type Named = Record<string, unknown>;
type Size = readonly [height: number, width: number];

/** A rectangle in a picture's pixels. */
export interface Rectangle {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Geometry {
  /** The part of the picture that is taken, in whole pixels. It may reach outside the picture. */
  readonly crop: Rectangle;
  /** The size that this part is scaled to. Undefined if no resize is asked for. */
  readonly scaled: Size | undefined;
  /** What is then added: top, left, bottom and right. */
  readonly amounts: Amounts;
}

export const FITS = ["none", "contain", "cover", "fill"] as const;

export const ALIGNS = ["start", "center", "end", "torchvision-center"] as const;

/** How far from the picture's corner an edge of `crop` may lie. */
const MAX_CROP_EDGE = 2 ** 31 - 1;
const SIDES = ["top", "right", "bottom", "left"];
const HEIGHT_AND_WIDTH = [0, 1];

const showSize = ([height, width]: Size): string => `${width} x ${height}`;

/** As Python's `round`, which takes 2.5 to 2 and 3.5 to 4. */
function roundHalfToEven(value: number): number {
  return (Math.abs(value % 1) === 0.5 ? 2 * Math.round(value / 2) : Math.round(value)) + 0;
}

/** The largest size of the picture's shape inside `box`, by the float arithmetic of Ultralytics' letterbox. */
function contain([height, width]: Size, box: Size): Size {
  const ratio = Math.min(box[0] / height, box[1] / width);
  return [Math.max(roundHalfToEven(height * ratio), 1), Math.max(roundHalfToEven(width * ratio), 1)];
}

/** The smallest size of the picture's shape that covers `box`. The side that overhangs is rounded down. */
function cover([height, width]: Size, box: Size): Size {
  return box[0] * width >= box[1] * height
    ? [box[0], Math.floor((box[0] * width) / height)]
    : [Math.floor((box[1] * height) / width), box[1]];
}

/** The start and the length of one side of `crop`, each edge being rounded as in Pillow's `crop`. */
function readSpan(crop: Named, startName: string, lengthName: string): [number, number] {
  const [start, length] = [startName, lengthName].map((name) => {
    const value = crop[name];
    if (Number.isFinite(value)) return value;
    throw invalid(`crop.${name} is ${show(value)}, and must be a finite number in { x, y, width, height }`);
  }) as [number, number];
  const [first, end] = [roundHalfToEven(start), roundHalfToEven(start + length)];
  const given = () => `crop.${startName} is ${start} and crop.${lengthName} is ${length}`;
  if (Math.max(Math.abs(first), Math.abs(end)) > MAX_CROP_EDGE)
    throw invalid(`${given()}, and the limit for an edge is ${MAX_CROP_EDGE} pixels either way`);
  if (end <= first) throw invalid(`${given()}, so the crop is empty once its edges are rounded`);
  return [first, end - first];
}

/** Other properties are allowed, so that a DOMRect or a detection with its score can be given. */
function readCrop(crop: unknown, [height, width]: Size): Rectangle {
  if (crop === undefined) return { x: 0, y: 0, width, height };
  if (typeof crop !== "object" || crop === null || isList(crop))
    throw invalid(`crop is ${show(crop)}, and must be { x, y, width, height }`);
  const across = readSpan(crop as Named, "x", "width");
  const down = readSpan(crop as Named, "y", "height");
  return { x: across[0], y: down[0], width: across[1], height: down[1] };
}

function readSquare(side: unknown, label: string, min: number): Size {
  const length = readInteger(side, label, min);
  return [length, length];
}

function readHeightAndWidth({ height, width }: Named, label: string, min: number): Size {
  return [readInteger(height, `${label}.height`, min), readInteger(width, `${label}.width`, min)];
}

/** A size in pixels, or one of the two forms that depend on the picture. */
function readSize(size: unknown, min: number): Size | "square" | Named {
  if (size === "square") return size;
  if (typeof size === "string")
    throw invalid(`size is ${show(size)}, and the only word it takes is "square"`);
  if (typeof size !== "object") return readSquare(size, "size", min);
  const named = checkOptions(size as Named, ["width", "height", "multipleOf"], "size");
  return named.multipleOf === undefined ? readHeightAndWidth(named, "size", min) : named;
}

function readResize(resize: unknown, picture: Size): Size {
  const named = checkOptions(resize as Named, ["width", "height", "shortest", "longest"], "resize");
  const { width, height, shortest, longest } = named;
  if ([width ?? height, shortest, longest].filter((form) => form !== undefined).length !== 1)
    throw invalid(
      "resize must be exactly one of { width, height }, { width }, { height }, { shortest } and { longest }",
    );
  if (shortest !== undefined) return cover(picture, readSquare(shortest, "resize.shortest", 1));
  if (longest !== undefined) return contain(picture, readSquare(longest, "resize.longest", 1));
  if (height === undefined) return contain(picture, [Infinity, readInteger(width, "resize.width", 1)]);
  if (width === undefined) return contain(picture, [readInteger(height, "resize.height", 1), Infinity]);
  return readHeightAndWidth({ height, width }, "resize", 1);
}

function readSides(pads: unknown): Amounts {
  if (typeof pads !== "object") return readPads(pads, 2);
  const sides = checkOptions(pads as Named, SIDES, "pads");
  return ["top", "left", "bottom", "right"].map((side) => {
    const { [side]: amount = 0 } = sides;
    return readInteger(amount, `pads.${side}`);
  });
}

function checkCombination({ fit, resize, size, pads }: Named): void {
  if (pads !== undefined && size !== undefined)
    throw invalid("pads cannot be used with size; give one of them");
  if (fit === undefined) return;
  if (resize !== undefined) throw invalid("fit cannot be used with resize; give one of them");
  if (pads !== undefined)
    throw invalid("fit cannot be used with pads; give fit with size, or resize with pads");
  if (size === undefined) throw invalid("fit needs a size to fit the image to");
}

/** Whether these options ask for a resize, even one that happens to keep the picture's size. */
export function asksToResize({ fit, resize }: Named): boolean {
  return resize !== undefined || (fit !== undefined && fit !== "none");
}

function fitTo(box: unknown, fit: string, picture: Size): Size {
  if (!Array.isArray(box)) {
    throw invalid(
      `fit "${fit}" needs a size in pixels; to scale the image and then pad it to a square or a multiple, use resize`,
    );
  }
  const size: Size = [box[0], box[1]];
  return fit === "fill" ? size : (fit === "contain" ? contain : cover)(picture, size);
}

/** What is added to each side of `placed` to reach `target`. */
function alignTo(target: unknown, placed: Size, align: unknown): Amounts {
  const name = ALIGNS[readChoice(align, ALIGNS, "align")];
  if (name !== "torchvision-center") return padsToReach(target, placed, HEIGHT_AND_WIDTH, name);
  const changes = padsToReach(target, placed, HEIGHT_AND_WIDTH, "end").slice(0, 2);
  const before = changes.map((change) => (change < 0 ? roundHalfToEven : Math.floor)(change / 2));
  return [...before, ...changes.map((change, axis) => change - (before[axis] as number))];
}

export function readGeometry(dims: readonly number[], options: Named): Geometry {
  const { resize, size, pads } = options;
  const crop = readCrop(options.crop, dims as unknown as Size);
  const picture: Size = [crop.height, crop.width];
  const fit = FITS[readChoice(options.fit, FITS, "fit")] as string;
  checkCombination(options);
  if (asksToResize(options) && picture.includes(0))
    throw invalid(`the image is empty (${showSize(picture)}), so it cannot be resized`);

  const box = size === undefined ? undefined : readSize(size, fit === "none" ? 0 : 1);
  let scaled: Size | undefined;
  if (resize !== undefined) scaled = readResize(resize, picture);
  else if (fit !== "none") scaled = fitTo(box, fit, picture);

  const placed = scaled ?? picture;
  const { align = fit === "none" ? "start" : "center" } = options;
  const target = box === "square" ? Math.max(...placed) : (box ?? placed);
  const toSize = alignTo(target, placed, align);
  if (!scaled && options.fit === undefined && toSize.some((amount) => amount < 0)) {
    throw invalid(
      `size ${showSize(target as Size)} would crop the image, which is ${showSize(picture)}; ` +
        'add fit: "contain" to scale it down and pad, "cover" to scale it and crop, or "none" to crop it as it is',
    );
  }
  return { crop, scaled, amounts: pads === undefined ? toSize : readSides(pads) };
}
