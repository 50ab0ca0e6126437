// The imports of a generated module, and the helper functions that are copied into it.
import { completeFeed, solveDims, toInt64 } from "../../library.js";
import {
  checkedCopy,
  copyOf,
  fromBase64,
  isReadyToUse,
  isTrue,
  mismatchError,
  outsideWasm,
  pairsOf,
  readFeeds,
  tensorFor,
} from "./runtime.js";

const IMPORTS = {
  scanpad: ["cumprod", "cumsum", "memoryUsage", "pad", "ScanpadError"],
  "scanpad/onnx": ["createNode"],
};

/** What every module needs for reading its feeds. */
const FEED_IMPORTS = ["memoryUsage", "pad", "ScanpadError"];
const FEED_FUNCTIONS = [
  readFeeds,
  completeFeed,
  solveDims,
  outsideWasm,
  tensorFor,
  isReadyToUse,
  checkedCopy,
  toInt64,
  mismatchError,
];

/** A module holds only those of these that it calls. */
const OTHER_FUNCTIONS = [copyOf, pairsOf, isTrue, fromBase64];

/** The identifiers that these imports and functions take, which a tensor's variable must avoid. */
export const SUPPORT_NAMES = [
  ...Object.values(IMPORTS).flat(),
  ...[...FEED_FUNCTIONS, ...OTHER_FUNCTIONS].map(({ name }) => name),
];

/** @param needs the functions that the model's own statements call */
export function importsFor(needs: ReadonlySet<string>): string[] {
  return Object.entries(IMPORTS).flatMap(([from, names]) => {
    const used = names.filter((name) => needs.has(name) || FEED_IMPORTS.includes(name));
    return used.length > 0 ? `import { ${used.join(", ")} } from "${from}";` : [];
  });
}

/** The functions' own text, with the line ends and indentation of the rest of the module. */
export function functionsFor(needs: ReadonlySet<string>): string[] {
  const functions = [...OTHER_FUNCTIONS.filter(({ name }) => needs.has(name)), ...FEED_FUNCTIONS];
  return functions.map((each) => String(each).replaceAll("\r", "").replaceAll("\t", "  "));
}
