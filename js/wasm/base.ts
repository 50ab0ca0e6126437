// The exports of bindings/base.cc. Addresses arrive as signed integers.
import type { Embedded, ProgramExports, Status } from "./embedded.js";
import { baseWasm } from "./generated/base.js";

export interface BaseExports extends ProgramExports {
  readonly memory: WebAssembly.Memory;
  readonly __indirect_function_table: WebAssembly.Table;
  mailbox(): number;
  workspace(): number;
  reserveStatic(bytes: number, alignment: number): number;
  usedBytes(): number;
  convert(fromType: number, toType: number, from: number, to: number, count: number): void;
  newBuffer(): number;
  allocateBuffer(buffer: number, bytes: number): Status;
  bufferAddress(buffer: number): number;
  freeBuffer(buffer: number): void;
}

export const baseModule: Embedded<BaseExports> = { text: baseWasm, needs: [] };
