// The module of bindings/engine.cc. Its functions are called through Embind's glue.
import { baseModule } from "./base.js";
import type { Embedded, ProgramExports } from "./embedded.js";
import { engineWasm } from "./generated/engine.js";

export const engineModule: Embedded<ProgramExports> = { text: engineWasm, needs: [baseModule] };
