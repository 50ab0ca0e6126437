// Values as JavaScript expressions. All text from a model reaches the generated code through this file
// or as an identifier from module-scope.ts.

import type { DataType, Scalar, Tensor, TypedArray } from "../../core/types.js";
import { bytesOf, dataType } from "../../library.js";
import type { AttributeValue } from "../../onnx/types.js";
import { shortestFloat } from "../common/shortest-float.js";
import { list, printable, quote, wrap } from "../common/text.js";

const LINE_WIDTH = 100;
/** A longer constant is not meant to be read, and loads faster as base64. */
const MAX_LITERAL_ELEMENTS = 256;

/** Safe inside an HTML script element too. */
export function stringLiteral(text: string): string {
  return quote(text).replaceAll("<", "\\u003c");
}

export function commentText(text: string): string {
  return printable(text).replaceAll("<", "\\u003c").replaceAll("*/", "*\\/");
}

export function scalarLiteral(value: Scalar): string {
  if (typeof value === "string") return stringLiteral(value);
  if (typeof value === "bigint") return `${value}n`;
  return Object.is(value, -0) ? "-0" : String(value);
}

/** The name of a member of an object literal or an interface. */
export function propertyKey(name: string): string {
  // Written plainly or in quotes, this key would set the prototype.
  if (name === "__proto__") return '["__proto__"]';
  return /^[A-Za-z_]\w*$/.test(name) ? name : stringLiteral(name);
}

/** Fields are expressions. Those that are undefined are left out. */
export function objectLiteral(fields: Iterable<readonly [string, string | undefined]>): string {
  const members = [...fields].flatMap(([name, code]) => {
    if (code === undefined) return [];
    return propertyKey(name) === code && /^\w+$/.test(code) ? code : `${propertyKey(name)}: ${code}`;
  });
  return members.length === 0 ? "{}" : `{ ${members.join(", ")} }`;
}

export function indent(lines: readonly string[]): string[] {
  return lines.map((line) => line.replace(/^(?=.)/gm, "  "));
}

/** The items on one line if they fit, and otherwise on indented lines of their own. */
function itemsText(items: readonly string[]): string {
  const line = items.join(", ");
  if (line.length <= LINE_WIDTH / 2) return line;
  const words = items.map((item) => `${item},`);
  return `\n${indent(wrap(words, LINE_WIDTH)).join("\n")}\n`;
}

/** Floats that have no array of their own are held as bit patterns, which read best in hexadecimal. */
function elementLiteral(element: number | bigint, type: DataType): string {
  const { kind, bits } = dataType(type);
  if (bits < 8 || (kind === "float" && bits < 32)) return `0x${element.toString(16)}`;
  return scalarLiteral(
    kind === "float" || kind === "complex" ? shortestFloat(Number(element), type) : element,
  );
}

function arrayLiteral(data: TypedArray, type: DataType, needs: Set<string>): string {
  const className = data.constructor.name;
  const elements = data.length <= MAX_LITERAL_ELEMENTS ? Array.from(data) : undefined;
  // The literal NaN would lose the payload.
  if (elements && !elements.some(Number.isNaN)) {
    return `${className}.of(${itemsText(elements.map((element) => elementLiteral(element, type)))})`;
  }
  needs.add("fromBase64");
  return `new ${className}(fromBase64("${Buffer.from(bytesOf(data))
    .toString("base64")
    .replace(/={1,2}$/, "")}"))`;
}

/** @param needs takes the names of the functions that the expression calls */
export function tensorLiteral(tensor: Tensor, needs: Set<string>): string {
  const data =
    tensor.type === "string"
      ? `[${itemsText(tensor.data.map(stringLiteral))}]`
      : arrayLiteral(tensor.data, tensor.type, needs);
  return `{ type: ${stringLiteral(tensor.type)}, dims: ${list(tensor.dims)}, data: ${data} }`;
}

export function attributeLiteral(value: AttributeValue, needs: Set<string>): string {
  if (typeof value !== "object") return scalarLiteral(value);
  if ("dims" in value) return tensorLiteral(value as Tensor, needs);
  return list(Array.from(value as ArrayLike<Scalar>, scalarLiteral));
}
