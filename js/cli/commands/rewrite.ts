import { dirname, join, relative } from "node:path";
import { FEATURES } from "../../rewrite/features.js";
import type { RewriteOptions } from "../../rewrite/types.js";
import { rewriteModel } from "../../rewrite.js";
import { defineCommand, inputDims, modelPath, SHAPE_HELP } from "../command.js";
import { Failure, messageOf, UsageError } from "../errors.js";
import { identityOf, readFile } from "../files.js";
import { toJson } from "../formats/json-writer.js";
import { dataFilesOf } from "../model-file.js";
import { counted, print, printable, quote, table } from "../text.js";
import { writeFiles } from "../write-files.js";

function without(lists: readonly string[] = []): RewriteOptions["without"] {
  return lists
    .flatMap((list) => list.split(","))
    .map((name) => {
      const feature = FEATURES.find((each) => each === name.trim());
      if (feature) return feature;
      throw new UsageError(`--without takes ${FEATURES.join(", ")}, not ${quote(name)}`);
    });
}

function rewriteFile(path: string, options: RewriteOptions) {
  return readFile(path, (bytes) => {
    try {
      return { ...rewriteModel(bytes, options), dataFiles: dataFilesOf(path, bytes) };
    } catch (error) {
      throw new Failure(messageOf(error).replace(/(?<=^|It may help to give )inputDims /g, "--shape "));
    }
  });
}

/** The new model names its external data as the old one does: relative to its own folder. */
function dataToCopy(path: string, dataFiles: readonly string[], output: string) {
  return dataFiles
    .map((from) => ({ from, to: join(dirname(output), relative(dirname(path), from)) }))
    .filter(({ from, to }) => from !== to && (!identityOf(to) || identityOf(to) !== identityOf(from)));
}

export const rewrite = defineCommand({
  summary: "rewrite Pads and scans for a back end that cannot run them",
  help: `Usage: scanpad rewrite MODEL.onnx --output NEW.onnx [OPTIONS]

Writes a copy of the model in which the known operands of each Pad, CumSum and CumProd are
initializers, and lists the changes. All else in the model stays as it is.

Options:
  -o, --output FILE      the new model
${SHAPE_HELP}
  --without NAME,...     replace what the back end lacks by plain operators:
                         ${FEATURES.join(", ")}
  --json                 print the changes as JSON`,
  options: {
    output: { type: "string", short: "o" },
    shape: { type: "string", multiple: true },
    without: { type: "string", multiple: true },
    json: { type: "boolean" },
  },
  async action(values, positionals) {
    const path = modelPath(positionals);
    const { output } = values;
    if (!output) throw new UsageError("name the model to write, as in --output new.onnx");
    const options = { inputDims: inputDims(values.shape), without: without(values.without) };

    const { bytes, changes, dataFiles } = rewriteFile(path, options);
    await writeFiles([{ path: output, content: [bytes] }], [path, ...dataFiles]);

    const copy = dataToCopy(path, dataFiles, output);
    if (values.json) return print(toJson({ output, changes, copy }, 2));
    const lines = [
      ...table(changes.map(({ opType, name, description }) => [`${opType} ${quote(name)}`, description])),
      `wrote ${output}, with ${counted(changes.length, "node")} changed`,
      ...copy.map(({ from, to }) => `it needs its external data beside it: copy ${from} to ${to}`),
    ];
    print(lines.map(printable).join("\n"));
  },
});
