// Writes a call as a module that runs as it is.
import type { Scalar, Tensor } from "scanpad";
import { formatValue, isHalf } from "../tensors/elements.js";
import { formatList } from "../tensors/shape.js";
import type { Nested } from "../tensors/text.js";
import type { Call } from "./call.js";

function literal(value: Nested<Scalar>): string {
  if (Array.isArray(value)) return formatList(value.map(literal));
  if (typeof value === "string") return JSON.stringify(value);
  return typeof value === "bigint" ? `${value}n` : formatValue(value, "float64");
}

function tensorLiteral({ type, data, dims }: Tensor): string {
  const items = [...data].map((item) => {
    if (isHalf(type)) return `0x${Number(item).toString(16).padStart(4, "0")}`;
    return typeof item === "bigint" ? literal(item) : formatValue(item, type);
  });
  const columns = dims.at(-1) ?? 1;
  const rows = Array.from({ length: items.length / columns }, (_, row) =>
    items.slice(row * columns, (row + 1) * columns).join(", "),
  );
  const elements = rows.length > 1 ? `\n${rows.map((row) => `    ${row},\n`).join("")}  ` : rows[0];
  const isImplied = !isHalf(type) && type !== "bool";
  return [
    "{",
    ...(isImplied ? [] : [`  type: "${type}",`]),
    `  data: ${data.constructor.name}.of(${elements}),`,
    `  dims: ${formatList(dims)},`,
    "}",
  ].join("\n");
}

const MAX_LINE = 44;

export function javascriptFor({ op, x, args }: Call, y: Tensor, useOut: boolean): string {
  const { pads, ...named } = args;
  const options = Object.entries(named).map(([name, value]) => `${name}: ${literal(value)}`);
  if (useOut) options.push("out");
  const start = `const y = ${op}(x${pads === undefined ? "" : `, ${literal(pads)}`}`;
  const oneLine = options.length > 0 ? `${start}, { ${options.join(", ")} });` : `${start});`;
  const manyLines = `${start}, {\n${options.map((option) => `  ${option},\n`).join("")}});`;
  return [
    `import { ${op} } from "scanpad";`,
    "",
    `const x = ${tensorLiteral(x)};`,
    ...(useOut ? [`const out = new ${y.data.constructor.name}(${y.data.length});`] : []),
    oneLine.length <= MAX_LINE ? oneLine : manyLines,
  ].join("\n");
}
