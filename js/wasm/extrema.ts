// The exports of bindings/extrema.cc.
import { baseModule } from "./base.js";
import type { Embedded } from "./embedded.js";
import { extremaWasm } from "./generated/extrema.js";
import { scanModule } from "./scan.js";

export interface ExtremaExports {
  maxOperation(): number;
  minOperation(): number;
}

export const extremaModule: Embedded<ExtremaExports> = { text: extremaWasm, needs: [baseModule, scanModule] };
