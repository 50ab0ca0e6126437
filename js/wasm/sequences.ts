// The exports of bindings/sequences.cc.
import { baseModule } from "./base.js";
import type { Embedded, Status } from "./embedded.js";
import { sequencesWasm } from "./generated/sequences.js";
import { padModule } from "./pad.js";

export interface SequencesExports {
  padSequences(atEnd: number, fill: number, fillLength: number, maskType: number): Status;
}

export const sequencesModule: Embedded<SequencesExports> = {
  text: sequencesWasm,
  needs: [baseModule, padModule],
};
