// Writes a call as a model of one node, in the text syntax that `onnx.parser.parse_model` reads.
import type { Scalar, Tensor } from "scanpad";
import { type ElementType, formatValue, tensorOf } from "../tensors/elements.js";
import { type Call, padsByAxis } from "./call.js";

const OPERATORS: Partial<Record<Call["op"], string>> = { pad: "Pad", cumsum: "CumSum", cumprod: "CumProd" };
const EXTENSIONS = ["includeInitial", "initial", "flatten", "offsets", "skipNaN"] as const;

/** The parts of the call that the ONNX operator cannot express. */
function beyondOnnx({ op, x, args }: Call, y: Tensor): string[] {
  return [
    ...EXTENSIONS.filter((name) => args[name] !== undefined),
    args.mode === "symmetric" && "symmetric mode",
    Array.isArray(args.value) && "list of fill values",
    Array.isArray(args.axis) && "list of axes",
    x.type !== y.type && "change of type",
    op !== "pad" && /int(8|16)$/.test(y.type) && `support for ${y.type}`,
  ].filter((part) => part !== false);
}

/** The node's inputs after `x`. Undefined is an optional one that is left out. */
function operandsOf(call: Call): Record<string, Tensor | undefined> {
  const { axis = 0, value, axes } = call.args;
  if (call.op !== "pad") return { axis: tensorOf("int64", [], [axis as Scalar]) };
  const amounts = padsByAxis(call);
  const int64s = (values: number[]) => tensorOf("int64", [values.length], values);
  return {
    pads: int64s([...amounts.map(({ before }) => before), ...amounts.map(({ after }) => after)]),
    value: value === undefined ? undefined : tensorOf(call.x.type as ElementType, [], [value as Scalar]),
    axes: axes === undefined ? undefined : int64s(amounts.map((amount) => amount.axis)),
  };
}

function typeText({ type, dims }: Tensor): string {
  const name = type.replace("float32", "float").replace("float64", "double");
  return dims.length > 0 ? `${name}[${dims.join(",")}]` : name;
}

/** The syntax gives 16-bit floats as their bits, which is how the array holds them. */
function constantText(name: string, tensor: Tensor): string {
  const items = [...tensor.data].map((item) => formatValue(item, tensor.type).replace("Infinity", "inf"));
  return `${typeText(tensor)} ${name} = {${items.join(", ").toLowerCase()}}`;
}

export function onnxTextFor(call: Call, y: Tensor): string {
  const { op, x, args } = call;
  const operator = OPERATORS[op];
  if (!operator) return `# ONNX has no operator like ${op}.`;
  const lacking = beyondOnnx(call, y);
  if (lacking.length > 0) return lacking.map((part) => `# ONNX's ${operator} has no ${part}.`).join("\n");

  const operands = Object.entries(operandsOf(call));
  const inputs = operands.map(([name, tensor]) => (tensor ? `, ${name}` : ", ")).join("");
  const scan = `exclusive = ${args.exclusive ? 1 : 0}, reverse = ${args.reverse ? 1 : 0}`;
  const [ir, opset] = op === "cumprod" ? [13, 26] : [10, 21];
  return `<ir_version: ${ir}, opset_import: ["" : ${opset}]>
example (${typeText(x)} x) => (${typeText(y)} y)
<${operands.flatMap(([name, tensor]) => (tensor ? constantText(name, tensor) : [])).join(",\n ")}>
{
  y = ${operator} <${op === "pad" ? `mode = "${args.mode}"` : scan}> (x${inputs.replace(/(, )+$/, "")})
}`;
}
