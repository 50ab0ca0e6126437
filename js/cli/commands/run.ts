import { join } from "node:path";
import type { Tensor } from "../../types.js";
import {
  defineCommand,
  modelPath,
  PART_HELP,
  PART_OPTIONS,
  SEQUENTIAL_HELP,
  selectedPart,
} from "../command.js";
import { showTensor } from "../display/tensor.js";
import { concerning, UsageError } from "../errors.js";
import { readFeeds } from "../feeds.js";
import { writeFiles } from "../files.js";
import { encodeJson } from "../formats/json-writer.js";
import { FORMATS, type Format } from "../formats/tensor-file.js";
import { filesOfModel, openModel } from "../model-file.js";
import { print, printable, quote, typeAndDims } from "../text.js";
import { UniqueNames } from "../unique-names.js";

type Results = ReadonlyMap<string, Tensor>;

/** Names that Windows keeps for devices, with any extension. */
const DEVICES = /^(?:con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i;

/** A tensor's name as a file name that is valid everywhere and stays inside its folder. */
function fileStem(name: string): string {
  const plain = name.replace(/[^\p{L}\p{N}_.-]+/gu, "_").replace(/^[_.-]+/, "");
  // The end of an exporter's long name says the most. Sixty characters take at most 240 bytes.
  const stem = [...plain].slice(-60).join("");
  return stem.replace(DEVICES, "$&_").replace(/^[.-]/, "_") || "output";
}

function heading(name: string, tensor: Tensor): string {
  return `${printable(name)}: ${typeAndDims(tensor)}`;
}

function printText(results: Results): void {
  print([...results].map(([name, tensor]) => `${heading(name, tensor)}\n${showTensor(tensor)}`).join("\n\n"));
}

function printJson(results: Results): void {
  process.stdout.write("{");
  for (const [index, [name, tensor]] of [...results].entries()) {
    process.stdout.write(`${index > 0 ? "," : ""}\n${quote(name)}:\n`);
    for (const chunk of encodeJson(tensor)) process.stdout.write(chunk);
  }
  print("\n}");
}

async function save(
  results: Results,
  folder: string,
  extension: string,
  format: Format,
  sources: string[],
): Promise<void> {
  // Some file systems ignore case and Unicode form.
  const stems = new UniqueNames([], (stem) => stem.normalize().toLowerCase());
  const files = [...results].map(([name, tensor]) => ({
    title: heading(name, tensor),
    path: join(folder, `${stems.claim(fileStem(name))}.${extension}`),
    content: concerning(`output ${quote(name)}`, () => format.encode(tensor, name)),
  }));
  await writeFiles(files, sources);
  for (const { title, path } of files) print(`${title} -> ${printable(path)}`);
}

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
    const format = FORMATS.get(extension);
    if (!format) throw new UsageError(`--format takes npy, pb or json, not ${quote(extension)}`);
    if (folder === "") throw new UsageError("--output-dir is empty");
    if (!folder && values.format && extension !== "json")
      throw new UsageError(`--format ${extension} needs --output-dir`);

    const model = await openModel(path, { ...selectedPart(values), sequential });
    const { feeds, paths } = readFeeds(input, model.inputs);
    const byName = model.run(feeds);
    const results = new Map(model.outputs.map(({ name }) => [name, byName[name] as Tensor]));

    if (folder) await save(results, folder, extension, format, [...filesOfModel(path), ...paths]);
    else if (extension === "json") printJson(results);
    else printText(results);
  },
});
