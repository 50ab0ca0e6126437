// The exports of bindings/image.cc.
import { baseModule } from "./base.js";
import type { Embedded, Status } from "./embedded.js";
import { imageWasm } from "./generated/image.js";
import { padModule } from "./pad.js";

export interface ImageExports {
  padImage(
    blueFirst: number,
    grayAsRgb: number,
    chromaPlanes: number,
    bt709: number,
    fullRange: number,
    format: number,
    filter: number,
    mode: number,
    planar: number,
    batched: number,
    type: number,
    fill: number,
    fillLength: number,
    background: number,
    constants: number,
    constantsCount: number,
  ): Status;
}

export const imageModule: Embedded<ImageExports> = { text: imageWasm, needs: [baseModule, padModule] };
