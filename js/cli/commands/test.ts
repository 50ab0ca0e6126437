import { memoryUsage } from "../../index.js";
import { findCases } from "../backend-test/cases.js";
import { runCase } from "../backend-test/run-case.js";
import { Failure, UsageError } from "../common/errors.js";
import { counted, print, printable, quote } from "../common/text.js";
import { defineCommand, SEQUENTIAL_HELP } from "./command.js";

const LABELS = { passed: "ok", failed: "FAILED", unsupported: "UNSUPPORTED" } as const;

function tolerance(option: string, text: string): number {
  const value = text.trim() === "" ? Number.NaN : Number(text);
  if (Number.isFinite(value) && value >= 0) return value;
  throw new UsageError(`--${option} takes a number from 0 up, such as 1e-3, not ${quote(text)}`);
}

export const test = defineCommand({
  summary: "run ONNX backend-test cases",
  help: `Usage: scanpad test FOLDER... [OPTIONS]

Runs every case in or below the folders. A case is a folder that holds:

  model.onnx
  test_data_set_N/       input_K.pb and output_K.pb, for the graph's Kth input and output
  extract.json           optional: {"inputs": [...], "outputs": [...]} selects a part of the model
  reason.txt             optional: the case is invalid, and passes if it is refused

A float passes within atol + rtol * |expected|. Everything else must be equal.

Options:
  --rtol NUMBER          relative tolerance (default 1e-3)
  --atol NUMBER          absolute tolerance (default 1e-5)
${SEQUENTIAL_HELP}`,
  options: {
    rtol: { type: "string" },
    atol: { type: "string" },
    sequential: { type: "boolean" },
  },
  async action({ rtol = "1e-3", atol = "1e-5", sequential }, folders) {
    if (folders.length === 0) throw new UsageError("name a folder of test cases");
    const settings = { rtol: tolerance("rtol", rtol), atol: tolerance("atol", atol), sequential };
    const cases = folders.flatMap(findCases);
    // Starts the WebAssembly, so that a failure to start is not mistaken for the refusal of an invalid case.
    memoryUsage();
    const counts = { passed: 0, failed: 0, unsupported: 0 };
    for (const folder of cases) {
      const { verdict, detail } = await runCase(folder, settings);
      counts[verdict]++;
      print(printable(`${LABELS[verdict]} ${folder}${detail ? `: ${detail}` : ""}`));
    }
    print(`\n${counts.passed} passed, ${counts.failed} failed, ${counts.unsupported} unsupported`);
    const missed = cases.length - counts.passed;
    if (missed > 0) throw new Failure(`${missed} of ${counted(cases.length, "case")} did not pass`);
  },
});
