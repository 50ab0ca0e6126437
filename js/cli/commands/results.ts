// The outputs of `scanpad run`, printed or saved.
import { join } from "node:path";
import type { Tensor } from "../../core/types.js";
import { withContext } from "../common/errors.js";
import { print, printable, quote, typeAndDims } from "../common/text.js";
import { UniqueNames } from "../common/unique-names.js";
import { writeFiles } from "../common/write-files.js";
import { showTensor } from "../display/tensor.js";
import { encodeJson } from "../formats/json-writer.js";
import type { Encoder } from "../formats/tensor-file.js";

type Results = ReadonlyMap<string, Tensor>;

/** Names that Windows keeps for devices, with any extension. */
const DEVICES = /^(?:con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i;

/** A tensor's name as a file name that is valid everywhere and stays inside its folder. */
function fileStem(name: string): string {
  const plain = name.replace(/[^\p{L}\p{N}_.-]+/gu, "_").replace(/^[_.-]+/, "");
  // Exporters' long names differ at the end, so keep that. Sixty characters take at most 240 bytes.
  const stem = [...plain].slice(-60).join("");
  return stem.replace(DEVICES, "$&_").replace(/^[.-]/, "_") || "output";
}

function heading(name: string, tensor: Tensor): string {
  return `${printable(name)}: ${typeAndDims(tensor)}`;
}

export function printText(results: Results): void {
  print([...results].map(([name, tensor]) => `${heading(name, tensor)}\n${showTensor(tensor)}`).join("\n\n"));
}

export function printJson(results: Results): void {
  process.stdout.write("{");
  for (const [index, [name, tensor]] of [...results].entries()) {
    process.stdout.write(`${index > 0 ? "," : ""}\n${quote(name)}:\n`);
    for (const chunk of encodeJson(tensor)) process.stdout.write(chunk);
  }
  print("\n}");
}

/** Writes one file for each result, never over one of `sources`. */
export async function saveResults(
  results: Results,
  folder: string,
  extension: string,
  encode: Encoder,
  sources: string[],
): Promise<void> {
  // Some file systems ignore case and Unicode form.
  const stems = new UniqueNames([], (stem) => stem.normalize().toLowerCase());
  const files = [...results].map(([name, tensor]) => ({
    title: heading(name, tensor),
    path: join(folder, `${stems.claim(fileStem(name))}.${extension}`),
    content: withContext(`output ${quote(name)}`, () => encode(tensor, name)),
  }));
  await writeFiles(files, sources);
  for (const { title, path } of files) print(`${title} -> ${printable(path)}`);
}
