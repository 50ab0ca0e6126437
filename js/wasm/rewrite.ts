// The exports of bindings/rewrite.cc.
import { baseModule } from "./base.js";
import type { Embedded, ProgramExports, Status } from "./embedded.js";
import { rewriteWasm } from "./generated/rewrite.js";

export interface RewriteExports extends ProgramExports {
  rewriteModel(
    task: number,
    file: number,
    size: number,
    request: number,
    requestSize: number,
    hashSecret: number,
  ): Status;
}

export const rewriteModule: Embedded<RewriteExports> = { text: rewriteWasm, needs: [baseModule] };
