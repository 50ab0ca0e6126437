import { FEATURES, TARGETS } from "../../rewrite/features.js";
import type { OpenTensor } from "../../rewrite/rewriter.js";
import type { RewriteOptions, RewriteResult } from "../../rewrite/types.js";
import { UsageError } from "../common/errors.js";
import { readFile } from "../common/files.js";
import { counted, print, printable, quote, shellWord } from "../common/text.js";
import { writeFiles } from "../common/write-files.js";
import { nodeTable } from "../display/summary.js";
import { toJson } from "../formats/json-writer.js";
import { defineCommand, inputDims, modelPath, SHAPE_HELP } from "./command.js";
import { dataToCopy } from "./data-copies.js";
import { dataFilesOf, filesOfModel } from "./model-file.js";
import { inTermsOfFlags, readTarget, SCOPE_NOTE, withRewriter } from "./rewriting.js";

function without(lists: readonly string[] = []): RewriteOptions["without"] {
  return lists
    .flatMap((list) => list.split(","))
    .map((name) => {
      const feature = FEATURES.find((each) => each === name.trim());
      if (feature) return feature;
      throw new UsageError(`--without takes ${FEATURES.join(", ")}, not ${quote(name)}`);
    });
}

/** `--shape x=1,3,height,width`, with a name or `?` for each dim that the user must fill in. */
const shapeFlag = ({ name, dims = ["?", "..."] }: OpenTensor) =>
  `--shape ${shellWord(`${name}=${dims.join(",")}`)}`;

function remainingLines(remaining: RewriteResult["remaining"], open: readonly OpenTensor[]): string[] {
  if (remaining.length === 0) return [];
  const flags = open.map(shapeFlag).join(" ");
  return [
    `left to run time: ${counted(remaining.length, "node")}`,
    ...nodeTable(remaining).map((line) => `  ${line}`),
    ...(flags ? [`run again with ${flags}, and a number for each open dim`] : []),
  ];
}

export const rewrite = defineCommand({
  summary: "rewrite Pads and scans for a back end that cannot run them",
  help: `Usage: scanpad rewrite MODEL.onnx --output NEW.onnx [OPTIONS]

Writes a copy of the model in which the known operands of each Pad, CumSum and CumProd are
initializers, and what the back end lacks is replaced by plain operators. It lists the
changes, and the nodes whose operands are still computed at run time.

Options:
  -o, --output FILE      the new model
  --for NAME             the back end: ${TARGETS.join(", ")}
${SHAPE_HELP}
  --without NAME,...     more that the back end lacks:
                         ${FEATURES.join(", ")}
  --json                 print the report as JSON`,
  options: {
    output: { type: "string", short: "o" },
    for: { type: "string" },
    shape: { type: "string", multiple: true },
    without: { type: "string", multiple: true },
    json: { type: "boolean" },
  },
  async action(values, positionals) {
    const path = modelPath(positionals);
    const { output } = values;
    if (!output) throw new UsageError("name the model to write, as in --output new.onnx");
    const options = {
      target: readTarget(values.for),
      inputDims: inputDims(values.shape),
      without: without(values.without),
    };

    const source = readFile(path, (bytes) => bytes);
    const { result, open } = await withRewriter(path, source, options, (rewriter) => rewriter.rewrite());
    const copy = dataToCopy(path, output, result.bytes);
    const kept = [...filesOfModel(path, source), ...dataFilesOf(output, result.bytes)];
    await writeFiles([{ path: output, content: [result.bytes] }], kept);

    const { changes } = result;
    const remaining = result.remaining.map((node) => ({
      ...node,
      description: inTermsOfFlags(node.description),
    }));
    const notes = [...result.notes.map(inTermsOfFlags), ...(options.target ? [SCOPE_NOTE] : [])];
    if (values.json) return print(toJson({ output, changes, remaining, notes, copy }, 2));
    const lines = [
      ...nodeTable(changes),
      `wrote ${output}, with ${counted(changes.length, "node")} changed`,
      ...copy.map(({ from, to }) => `it needs its external data beside it: copy ${from} to ${to}`),
      ...remainingLines(remaining, open),
      ...notes,
    ];
    print(lines.map(printable).join("\n"));
  },
});
