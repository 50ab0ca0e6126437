import { basename } from "node:path";
import { memoryUsage } from "../../index.js";
import { programOf } from "../../library.js";
import type { Program } from "../../onnx/program.js";
import type { ModelOptions } from "../../onnx/types.js";
import { Failure, UsageError } from "../common/errors.js";
import { print, printable, quote } from "../common/text.js";
import { writeFiles } from "../common/write-files.js";
import { declarationsOf } from "../compile/declarations.js";
import { stringLiteral } from "../compile/literals.js";
import { moduleOf } from "../compile/module.js";
import {
  defineCommand,
  inputDims,
  modelPath,
  PART_HELP,
  PART_OPTIONS,
  SEQUENTIAL_HELP,
  SHAPE_HELP,
  selectedPart,
} from "./command.js";
import { filesOfModel, openModel } from "./model-file.js";

/** Constants become source text, which takes several times their size to write and to import. */
const MAX_MODEL_MIB = 64;

async function loadProgram(path: string, options: ModelOptions): Promise<Program> {
  const usedBefore = memoryUsage().usedBytes;
  const model = await openModel(path, options);
  try {
    const size = Math.ceil((memoryUsage().usedBytes - usedBefore) / 2 ** 20);
    if (size <= MAX_MODEL_MIB) return programOf(model);
    throw new Failure(
      `${path}: the loaded model takes ${size} MiB, and the limit for compile is ${MAX_MODEL_MIB}; use loadModel`,
    );
  } finally {
    model.dispose();
  }
}

export const compile = defineCommand({
  summary: "turn a model into an ES module with types",
  help: `Usage: scanpad compile MODEL.onnx --output FILE.js [OPTIONS]

Writes an ES module that exports forward(feeds), and its types beside it. The module
imports scanpad, holds the model's constants, and does not need the .onnx file.

Options:
  -o, --output FILE      the module: FILE.js comes with FILE.d.ts, FILE.mjs with FILE.d.mts
${SHAPE_HELP}
${PART_HELP}
${SEQUENTIAL_HELP}`,
  options: {
    output: { type: "string", short: "o" },
    shape: { type: "string", multiple: true },
    sequential: { type: "boolean" },
    ...PART_OPTIONS,
  },
  async action(values, positionals) {
    const path = modelPath(positionals);
    const { output, shape, sequential = false } = values;
    if (output === undefined) throw new UsageError("name the module to write, as in --output model.js");
    const typesPath = output.replace(/\.(m?)js$/, ".d.$1ts");
    if (typesPath === output)
      throw new UsageError(`--output must end in .js or .mjs, but is ${quote(output)}`);

    const program = await loadProgram(path, {
      ...selectedPart(values),
      inputDims: inputDims(shape),
      sequential,
    });
    const banner = `// Written by "scanpad compile" from ${stringLiteral(basename(path))}.\n`;
    const file = (target: string, paragraphs: string[]) => ({
      path: target,
      content: [banner, ...paragraphs.map((text, index) => `${index > 0 ? "\n" : ""}${text}\n`)],
    });
    const files = [file(output, moduleOf(program, sequential)), file(typesPath, declarationsOf(program))];
    await writeFiles(files, filesOfModel(path));
    print(printable(`wrote ${output} and ${typesPath}`));
  },
});
