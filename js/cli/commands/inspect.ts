import { defineCommand, inputDims, modelPath, SHAPE_HELP } from "../command.js";
import { showSummary } from "../display/summary.js";
import { toJson } from "../formats/json-writer.js";
import { summariseModel } from "../model-file.js";
import { print } from "../text.js";

export const inspect = defineCommand({
  summary: "describe a model, whether or not it can run",
  help: `Usage: scanpad inspect MODEL.onnx [OPTIONS]

Shows a model's inputs and outputs, each Pad and scan with its config, the nodes that
fold away at load time, and the operators that scanpad cannot run.

Options:
${SHAPE_HELP}
  --json                 print what inspectModel() returns, as JSON`,
  options: {
    shape: { type: "string", multiple: true },
    json: { type: "boolean" },
  },
  action({ shape, json }, positionals) {
    const summary = summariseModel(modelPath(positionals), { inputDims: inputDims(shape) });
    print(json ? toJson(summary, 2) : showSummary(summary));
  },
});
