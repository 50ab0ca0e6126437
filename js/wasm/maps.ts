// The exports of bindings/maps.cc.
import { baseModule } from "./base.js";
import type { Embedded, Status } from "./embedded.js";
import { mapsWasm } from "./generated/maps.js";

export interface MapsExports {
  toSourceImage(filter: number, value: number): Status;
}

export const mapsModule: Embedded<MapsExports> = { text: mapsWasm, needs: [baseModule] };
