// The exports of bindings/pad.cc.
import { baseModule } from "./base.js";
import type { Embedded, Status } from "./embedded.js";
import { padWasm } from "./generated/pad.js";

export interface PadExports {
  pad(mode: number, axisCount: number, type: number, fill: number, fillLength: number): Status;
  checkAxes(axisCount: number, rank: number): Status;
  planSmallPad(slot: number, mode: number, axisCount: number): number;
  smallPadInput(plan: number): number;
  smallPadResult(plan: number): number;
  smallPadFill(plan: number): number;
  padSmall(plan: number): void;
}

export const padModule: Embedded<PadExports> = { text: padWasm, needs: [baseModule] };
