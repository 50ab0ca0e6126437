// `run-stage.mjs NAME`: the process in which check.mjs runs one stage.
import { getPriority, setPriority } from "node:os";
import { fail } from "./process.mjs";
import { LANES, STAGES } from "./stages.mjs";

const stage = STAGES.find(({ name }) => name === process.argv[2]) ?? fail("There is no such stage");
const { priority } = LANES[stage.lane];
if (priority !== undefined) setPriority(Math.max(priority, getPriority()));
stage.run();
