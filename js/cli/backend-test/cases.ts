// The layout of ONNX backend tests: a case is a folder with model.onnx and test_data_set_N/.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { ModelOptions } from "../../onnx/types.js";
import { Failure, withContext } from "../common/errors.js";
import { decodeText, identityOf, isFolder, readFile } from "../common/files.js";
import { excerpt } from "../common/text.js";

export const MODEL_FILE = "model.onnx";

const DATA_SET = /^test_data_set_\d+$/;

const collator = new Intl.Collator("en", { numeric: true });

function entriesOf(folder: string): string[] {
  return withContext(folder, () => readdirSync(folder)).sort(collator.compare);
}

function isSearched(name: string): boolean {
  return !name.startsWith(".") && name !== "node_modules" && name !== "__MACOSX";
}

/** @param seen the folders searched so far, since links can lead in a circle */
function casesBelow(folder: string, seen: Set<string | undefined>): string[] {
  const identity = identityOf(folder);
  if (seen.has(identity)) return [];
  seen.add(identity);
  const entries = entriesOf(folder);
  if (entries.some((name) => name === MODEL_FILE || DATA_SET.test(name))) return [folder];
  const paths = entries.filter(isSearched).map((name) => join(folder, name));
  return paths.filter(isFolder).flatMap((path) => casesBelow(path, seen));
}

/** The cases at or below a folder. A folder with data sets is a case even if its model is missing. */
export function findCases(folder: string): string[] {
  if (!existsSync(folder)) throw new Failure(`${folder}: no such folder`);
  if (!isFolder(folder))
    throw new Failure(`${folder}: this is a file; name the folder that holds ${MODEL_FILE}`);
  const cases = casesBelow(folder, new Set());
  if (cases.length === 0) throw new Failure(`${folder}: there is no ${MODEL_FILE} in it or below it`);
  return cases;
}

export function dataSetsOf(folder: string): string[] {
  return entriesOf(folder).filter((name) => DATA_SET.test(name));
}

/** The paths of a data set's `input_N.pb` or `output_N.pb` files, by N. */
export function tensorFilesOf(dataSet: string, role: "input" | "output"): Map<number, string> {
  const pattern = new RegExp(`^${role}_(\\d+)\\.pb$`);
  const names = entriesOf(dataSet).filter((name) => pattern.test(name));
  return new Map(names.map((name) => [Number(pattern.exec(name)?.[1]), join(dataSet, name)]));
}

/** Whether the case has a reason.txt, which says why it is invalid. */
export function mustBeRefused(folder: string): boolean {
  return existsSync(join(folder, "reason.txt"));
}

/** The part of the model that extract.json selects, if there is such a file. */
export function partOf(folder: string): Pick<ModelOptions, "inputs" | "outputs"> | undefined {
  const path = join(folder, "extract.json");
  if (!existsSync(path)) return undefined;
  return readFile(path, (bytes) => {
    const part: unknown = JSON.parse(decodeText(bytes));
    const form = 'expected {"inputs": [NAME, ...], "outputs": [NAME, ...]}';
    if (typeof part !== "object" || part === null || Array.isArray(part)) throw new Failure(form);
    for (const [key, names] of Object.entries(part)) {
      if (key !== "inputs" && key !== "outputs")
        throw new Failure(`${form}, but found the key ${excerpt(key)}`);
      if (!Array.isArray(names) || names.some((name) => typeof name !== "string")) {
        throw new Failure(`${form}, but "${key}" is not a list of names`);
      }
    }
    return part;
  });
}
