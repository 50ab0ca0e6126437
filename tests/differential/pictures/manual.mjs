// The code and the table of docs/picture-recipes.md, in a form that can be run.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as scanpad from "scanpad";
import { requireFrom } from "../../../scripts/lib/dependencies.mjs";
import { root } from "../../../scripts/lib/process.mjs";

const PAGE = readFileSync(join(root, "docs", "picture-recipes.md"), "utf8").replaceAll("\r\n", "\n");

/** The first block of code under a heading, as JavaScript, without its imports and its sample pictures. */
export function codeUnder(heading) {
  const [, language, code] = PAGE.split(`# ${heading}\n`)[1].match(/^```([jt]s)\n(.*?)^```$/ms);
  const body = code.replace(/^(import |const images? = ).*$/gm, "");
  return language === "js"
    ? body
    : requireFrom("toolchain", "esbuild").transformSync(body, { loader: "ts" }).code;
}

/** Every block of TypeScript, as it is written. */
export const TYPESCRIPT = [...PAGE.matchAll(/^```ts\n(.*?)^```$/gms)].map(([, code]) => code);

/** The value of the expression `result` after `code`, which sees scanpad's exports and the variables in `given`. */
export function runRecipe(code, given, result) {
  const variables = { ...scanpad, ...given };
  return new Function(...Object.keys(variables), `${code}\nreturn ${result};`)(...Object.values(variables));
}

/** The rows of the table of classifiers and encoders. */
export const TABLE = [...PAGE.matchAll(/^\| (.+) \| (.+) \| `(.+)` \| `(.+)` \|$/gm)].map(
  ([, model, equals, sizing, normalisation]) => ({ model, equals, sizing, normalisation }),
);
