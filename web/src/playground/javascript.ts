// Writes a call as a module that runs as it is.
import type { Scalar, Tensor } from "scanpad";
import { formatValue, isHalf } from "../tensors/elements.js";
import { formatList } from "../tensors/shape.js";
import type { Nested } from "../tensors/words.js";
import { type Call, optionsOf } from "./call.js";
import { sequencesOf } from "./evaluate.js";

function literal(value: Nested<Scalar> | { multipleOf: Nested<Scalar> }): string {
  if (Array.isArray(value)) return formatList(value.map(literal));
  if (typeof value === "object") return `{ multipleOf: ${literal(value.multipleOf)} }`;
  if (typeof value === "string") return JSON.stringify(value);
  return typeof value === "bigint" ? `${value}n` : formatValue(value, "float64");
}

function itemsOf({ type, data }: Tensor): string[] {
  return [...data].map((item) => {
    if (isHalf(type)) return `0x${Number(item).toString(16).padStart(4, "0")}`;
    return typeof item === "bigint" ? literal(item) : formatValue(item, type);
  });
}

/** Whether the array's class alone tells the type. */
const isImplied = ({ type }: Tensor) => !isHalf(type) && type !== "bool";

function batchLiteral(call: Call): string {
  const rows = sequencesOf(call).map((sequence) => {
    const { type, data } = sequence;
    const array = `${data.constructor.name}.of(${itemsOf(sequence).join(", ")})`;
    return isImplied(sequence) ? array : `{ type: "${type}", data: ${array}, dims: [${data.length}] }`;
  });
  return `[\n${rows.map((row) => `  ${row},\n`).join("")}]`;
}

function tensorLiteral(x: Tensor): string {
  const { type, data, dims } = x;
  const items = itemsOf(x);
  const columns = dims.at(-1) ?? 1;
  const rows = Array.from({ length: items.length / columns }, (_, row) =>
    items.slice(row * columns, (row + 1) * columns).join(", "),
  );
  const elements = rows.length > 1 ? `\n${rows.map((row) => `    ${row},\n`).join("")}  ` : rows[0];
  return [
    "{",
    ...(isImplied(x) ? [] : [`  type: "${type}",`]),
    `  data: ${data.constructor.name}.of(${elements}),`,
    `  dims: ${formatList(dims)},`,
    "}",
  ].join("\n");
}

const MAX_LINE = 44;

export function javascriptFor(call: Call): string {
  const { op, x, lengths } = call;
  const { pads } = call.args;
  const options = Object.entries(optionsOf(call)).map(([name, value]) => `${name}: ${literal(value)}`);
  const start = `const y = ${op}(x${pads === undefined ? "" : `, ${literal(pads)}`}`;
  const oneLine = options.length > 0 ? `${start}, { ${options.join(", ")} });` : `${start});`;
  const manyLines = `${start}, {\n${options.map((option) => `  ${option},\n`).join("")}});`;
  return [
    `import { ${op} } from "scanpad";`,
    "",
    `const x = ${lengths ? batchLiteral(call) : tensorLiteral(x)};`,
    oneLine.length <= MAX_LINE ? oneLine : manyLines,
  ].join("\n");
}
