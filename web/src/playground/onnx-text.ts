// Writes a call as a model in ONNX's text syntax, which `onnx.parser.parse_model` reads.
import type { Tensor } from "scanpad";
import { formatValue } from "../tensors/elements.js";
import type { Call } from "./call.js";
import { recipeFor } from "./onnx-steps.js";

function typeText({ type, dims }: Tensor): string {
  const name = type.replace("float32", "float").replace("float64", "double");
  return dims.length > 0 ? `${name}[${dims.join(",")}]` : name;
}

/** The syntax gives 16-bit floats as their bits, which is how the array holds them. */
function constantText(name: string, tensor: Tensor): string {
  const items = [...tensor.data].map((item) =>
    formatValue(item, tensor.type).replace("Infinity", "inf").toLowerCase(),
  );
  return `${typeText(tensor)} ${name} = {${items.join(", ")}}`;
}

export function onnxTextFor(call: Call, y: Tensor): string {
  const { steps, note } = recipeFor(call, y);
  const comments = note?.split("\n").map((line) => `# ${line}`) ?? [];
  if (steps.length === 0) return comments.join("\n");
  const constants = new Map<string, string>();

  function declare([wanted, tensor]: [string, Tensor | undefined]): string {
    if (!tensor) return "";
    let name = wanted;
    for (let suffix = 2; constants.has(name); suffix++) name = `${wanted}${suffix}`;
    constants.set(name, constantText(name, tensor));
    return name;
  }

  const nodes = steps.map(({ opType, attributes = {}, operands = {}, readsInput }, index) => {
    const settings = Object.entries(attributes).map(([name, value]) => `${name} = ${JSON.stringify(value)}`);
    const inputs = [index === 0 ? "x" : `t${index}`, ...Object.entries(operands).map(declare)];
    if (readsInput) inputs.push("x");
    const output = index === steps.length - 1 ? "y" : `t${index + 1}`;
    const operator = settings.length > 0 ? `${opType} <${settings.join(", ")}>` : opType;
    return `  ${output} = ${operator} (${inputs.join(", ").replace(/(, )+$/, "")})`;
  });

  const versions = call.op === "cumprod" ? { ir: 13, opset: 26 } : { ir: 10, opset: 21 };
  return [
    ...comments,
    `<ir_version: ${versions.ir}, opset_import: ["" : ${versions.opset}]>`,
    `example (${typeText(call.x)} x) => (${typeText(y)} y)`,
    `<${[...constants.values()].join(",\n ")}>`,
    "{",
    ...nodes,
    "}",
  ].join("\n");
}
