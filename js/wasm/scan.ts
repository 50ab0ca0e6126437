// The exports of bindings/scan.cc.
import { baseModule } from "./base.js";
import type { Embedded, Status } from "./embedded.js";
import { scanWasm } from "./generated/scan.js";

export interface ScanExports {
  sumOperation(): number;
  identity(operation: number, type: number): bigint;
  scan(
    operation: number,
    flags: number,
    type: number,
    axisCount: number,
    initial: number,
    initialRank: number,
    offsets: number,
    offsetsType: number,
    offsetsRank: number,
  ): Status;
  scanSmall(
    scratch: number,
    operation: number,
    flags: number,
    type: number,
    slabs: number,
    rows: number,
    width: number,
    initialCount: number,
  ): void;
}

export const scanModule: Embedded<ScanExports> = { text: scanWasm, needs: [baseModule] };
