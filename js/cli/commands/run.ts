import type { Tensor } from "../../core/types.js";
import { UsageError } from "../common/errors.js";
import { quote } from "../common/text.js";
import { ENCODERS } from "../formats/tensor-file.js";
import {
  defineCommand,
  modelPath,
  PART_HELP,
  PART_OPTIONS,
  SEQUENTIAL_HELP,
  selectedPart,
} from "./command.js";
import { readInputOptions } from "./feeds.js";
import { filesOfModel, openModel } from "./model-file.js";
import { printJson, printText, saveResults } from "./results.js";

export const run = defineCommand({
  summary: "run a model on tensors from .npy, .pb or .json files",
  help: `Usage: scanpad run MODEL.onnx --input NAME=FILE... [OPTIONS]

Runs a model. Prints its outputs, or writes one file for each.

Options:
  -i, --input NAME=FILE  a .npy, .pb or .json file, or JSON itself, as in axis=1 or 'x=[1,2,3]';
                         NAME= may be left out if the model needs only one input
  -i, --input FILE.json  an object that holds inputs by name, as a tokenizer writes it
  -o, --output-dir DIR   write the outputs into this folder
  --format FORMAT        npy (default), pb or json; without a folder, json prints them in full
${PART_HELP}
${SEQUENTIAL_HELP}`,
  options: {
    input: { type: "string", short: "i", multiple: true },
    "output-dir": { type: "string", short: "o" },
    format: { type: "string" },
    sequential: { type: "boolean" },
    ...PART_OPTIONS,
  },
  async action(values, positionals) {
    const path = modelPath(positionals);
    const { input = [], "output-dir": folder, format: extension = "npy", sequential } = values;
    const encode = ENCODERS.get(extension);
    if (!encode) throw new UsageError(`--format takes npy, pb or json, not ${quote(extension)}`);
    if (folder === "") throw new UsageError("--output-dir is empty");
    if (!folder && values.format && extension !== "json")
      throw new UsageError(`--format ${extension} needs --output-dir`);

    const model = await openModel(path, { ...selectedPart(values), sequential });
    const { feeds, paths } = readInputOptions(input, model.inputs);
    const byName = model.run(feeds);
    const results = new Map(model.outputs.map(({ name }) => [name, byName[name] as Tensor]));

    if (folder) await saveResults(results, folder, extension, encode, [...filesOfModel(path), ...paths]);
    else if (extension === "json") printJson(results);
    else printText(results);
  },
});
