import { inspectModel } from "../../onnx.js";
import { TARGETS } from "../../rewrite/features.js";
import { readFile } from "../common/files.js";
import { print } from "../common/text.js";
import { showProblems, showSummary } from "../display/summary.js";
import { toJson } from "../formats/json-writer.js";
import { defineCommand, inputDims, modelPath, SHAPE_HELP } from "./command.js";
import { summariseModel } from "./model-file.js";
import { readTarget, SCOPE_NOTE, withRewriter } from "./rewriting.js";

export const inspect = defineCommand({
  summary: "describe a model, whether or not it can run",
  help: `Usage: scanpad inspect MODEL.onnx [OPTIONS]

Shows a model's inputs and outputs, each Pad and scan with its config, the nodes that
fold away at load time, and the operators that scanpad cannot run.

Options:
  --for NAME             also list the Pads, scans and flips that a back end may get wrong:
                         ${TARGETS.join(", ")}
${SHAPE_HELP}
  --json                 print what inspectModel() returns, as JSON`,
  options: {
    for: { type: "string" },
    shape: { type: "string", multiple: true },
    json: { type: "boolean" },
  },
  async action({ for: name, shape, json }, positionals) {
    const path = modelPath(positionals);
    const target = readTarget(name);
    const options = { inputDims: inputDims(shape) };
    if (!target) {
      const summary = summariseModel(path, options);
      return print(json ? toJson(summary, 2) : showSummary(summary));
    }
    const bytes = readFile(path, (read) => read);
    const { summary, problems } = await withRewriter(path, bytes, { ...options, target }, (rewriter) => ({
      summary: inspectModel(bytes, options),
      problems: rewriter.findProblems(),
    }));
    print(
      json
        ? toJson({ ...summary, problems, notes: [SCOPE_NOTE] }, 2)
        : `${showSummary(summary)}\n\n${showProblems(target, problems)}\n\n${SCOPE_NOTE}`,
    );
  },
});
