// The .d.ts of a generated module.

import type { DataType } from "../../core/types.js";
import { dataType } from "../../library.js";
import type { Program } from "../../onnx/program.js";
import type { ValueInfo } from "../../onnx/types.js";
import { typeAndDims } from "../common/text.js";
import { commentText, indent, propertyKey, stringLiteral } from "./literals.js";

function interfaceOf(
  name: string,
  values: readonly ValueInfo[],
  memberOf: (value: ValueInfo) => string,
): string {
  const distinct = new Map(values.map((value) => [value.name, value]));
  const members = [...distinct.values()].flatMap((value) => [
    `/** ${commentText(typeAndDims(value))} */`,
    `${memberOf(value)};`,
  ]);
  return [`export interface ${name} {`, ...indent(members), "}"].join("\n");
}

const FEED = `/** A tensor, or its elements alone if only one shape fits the input's dims. */
type Feed<Elements, Value = number | bigint | boolean> =
  | Exclude<Input, ArrayBufferView | readonly unknown[]>
  | Elements
  | readonly Value[]
  | Value;`;

/** The arguments of `Feed` for types that accept more than their usual array class. Older TypeScript cannot name Float16Array. */
const FEED_ARGUMENTS: { readonly [type in DataType]?: string } = {
  int64: "BigInt64Array | Int32Array",
  uint8: "Uint8Array | Uint8ClampedArray",
  float16: "Extract<Input, ArrayBufferView>",
  string: "never, string",
};

function feedMember({ name, type, optional }: ValueInfo): string {
  const feed = type ? `Feed<${FEED_ARGUMENTS[type] ?? dataType(type).array?.name}>` : "Input | Scalar";
  return `readonly ${propertyKey(name)}${optional ? `?: ${feed} | undefined` : `: ${feed}`}`;
}

function resultMember({ name, type }: ValueInfo): string {
  return `${propertyKey(name)}: Tensor${type ? `<${stringLiteral(type)}>` : ""}`;
}

/** The file's text, as blocks to be joined by blank lines. */
export function declarationsOf({ inputs, results }: Program): string[] {
  return [
    `import type { Input, ${inputs.every(({ type }) => type) ? "" : "Scalar, "}Tensor } from "scanpad";`,
    FEED,
    interfaceOf("Feeds", inputs, feedMember),
    interfaceOf("Results", results, resultMember),
    "/** Runs the model. Throws a ScanpadError if a feed is missing or does not fit. */\n" +
      "export declare function forward(feeds: Feeds): Results;",
  ];
}
