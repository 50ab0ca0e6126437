// The Command interface, and the options that several commands take.
import { type ParseArgsConfig, parseArgs } from "node:util";
import { messageOf, UsageError } from "../common/errors.js";
import { print, quote } from "../common/text.js";

export interface Command {
  readonly summary: string;
  readonly help: string;
  /** Returns on success and throws otherwise. */
  execute(args: string[]): Promise<void>;
}

type Options = NonNullable<ParseArgsConfig["options"]>;
type Values<O extends Options> = ReturnType<typeof parseArgs<{ options: O }>>["values"];

export function defineCommand<const O extends Options>(definition: {
  summary: string;
  help: string;
  options: O;
  action(values: Values<O>, positionals: string[]): void | Promise<void>;
}): Command {
  const { summary, help, options, action } = definition;
  return {
    summary,
    help,
    async execute(args) {
      const { values, positionals } = parse(args, { ...options, help: { type: "boolean", short: "h" } });
      await (values.help ? print(help) : action(values as Values<O>, positionals));
    },
  };
}

function parse(args: string[], options: Options) {
  try {
    return parseArgs({ args, options, allowPositionals: true });
  } catch (error) {
    throw new UsageError(
      messageOf(error)
        .replace(/\. To specify a positional.*/s, "")
        .replaceAll("\n", " "),
    );
  }
}

export function modelPath([path, extra]: readonly string[]): string {
  if (path === undefined) throw new UsageError("name a model file");
  if (extra !== undefined) throw new UsageError(`expected one model file, but ${quote(extra)} follows it`);
  return path;
}

export const SEQUENTIAL_HELP =
  "  --sequential           add floats strictly in axis order, as onnxruntime does";

export const PART_OPTIONS = {
  inputs: { type: "string", multiple: true },
  outputs: { type: "string", multiple: true },
} as const;

export const PART_HELP = `  --inputs NAME,...      start at these tensors, in place of the model's inputs
  --outputs NAME,...     end at these tensors, in place of the model's outputs`;

/** Reads `--inputs` and `--outputs`. A comma in a name is written `\,`. */
export function selectedPart(values: { inputs?: string[]; outputs?: string[] }) {
  const names = (option: "inputs" | "outputs") =>
    values[option]
      ?.flatMap((text) => text.split(/(?<!\\),/))
      .map((name) => {
        if (name === "") throw new UsageError(`--${option} has an empty name`);
        return name.replaceAll("\\,", ",");
      });
  return { inputs: names("inputs"), outputs: names("outputs") };
}

export const SHAPE_HELP =
  "  --shape NAME=DIM,...   fix an input's dims, so that shape arithmetic folds to numbers";

/** Reads `--shape x=1,3,224,224`. Brackets and spaces may be left in, as Python prints them. */
export function inputDims(shapes: readonly string[] = []): Record<string, number[]> {
  const dimsByName = new Map<string, number[]>();
  for (const shape of shapes) {
    const [, name, text = ""] = /^(.+)=[[(]?(.*?),?[\])]?$/s.exec(shape) ?? [];
    const dims = text === "" ? [] : text.split(",").map((dim) => (/^ *\d+ *$/.test(dim) ? Number(dim) : NaN));
    if (name === undefined || !dims.every(Number.isSafeInteger)) {
      throw new UsageError(
        `--shape takes a name and whole numbers, as in x=1,3,224,224, not ${quote(shape)}`,
      );
    }
    if (dimsByName.has(name)) throw new UsageError(`--shape is given twice for ${quote(name)}`);
    dimsByName.set(name, dims);
  }
  return Object.fromEntries(dimsByName);
}
