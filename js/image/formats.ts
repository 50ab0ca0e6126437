// The `format` and `colorSpace` of a picture, by the names of WebCodecs.

import { invalid } from "../core/errors/error.js";
import { quote, show } from "../core/errors/show.js";
import { readChoice } from "../core/tensor/arguments.js";
import { formatNameOf, isYuv } from "../core/tensor/picture-format.js";

export const PIXEL_FORMATS = ["RGBA", "RGBX", "BGRA", "BGRX", "RGB", "BGR", "I420", "NV12", "NV21"] as const;
export type PixelFormat = (typeof PIXEL_FORMATS)[number];

/** The last two are both BT.601. */
export const MATRICES = ["bt709", "smpte170m", "bt470bg"] as const;

export interface YuvSpace {
  readonly matrix: (typeof MATRICES)[number];
  readonly fullRange: boolean;
}

/** Undefined for a word that names no layout of pixels, such as sharp's "raw". */
export function readFormat(image: unknown, label: string): PixelFormat | undefined {
  const name = formatNameOf(image);
  const format = PIXEL_FORMATS.find((known) => known === name);
  if (format || !isYuv(name)) return format;
  throw invalid(
    `${label}.format is ${quote(name)}, and must be one of ${PIXEL_FORMATS.join(", ")}; readFrame converts a VideoFrame of any format`,
  );
}

/** There is no default, since a wrong guess would be off by up to 50 of 255. */
export function readYuvSpace(colorSpace: unknown, label: string): YuvSpace {
  if (typeof colorSpace !== "object" || colorSpace === null) {
    throw invalid(
      `${label} is ${show(colorSpace)}, but YUV needs one such as { matrix: "bt709", fullRange: false }`,
    );
  }
  const { matrix = null, fullRange } = colorSpace as Record<string, unknown>;
  const known = MATRICES[readChoice(matrix, MATRICES, `${label}.matrix`)] as YuvSpace["matrix"];
  if (typeof fullRange === "boolean") return { matrix: known, fullRange };
  throw invalid(`${label}.fullRange is ${show(fullRange)}, and must be true or false`);
}
