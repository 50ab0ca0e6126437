// Converts the wasm's JSON descriptions of tensors and nodes into the public ValueInfo and NodeInfo.
import { bytesOf, classFor } from "../core/storage/arrays.js";
import { dataType, lengthFor, takesValues, typeOfCode } from "../core/storage/data-types.js";
import { countOf, elementsOf } from "../core/storage/elements.js";
import type { Scalar, Tensor } from "../core/types.js";
import type { InputJson, NodeJson, TensorJson, ValueJson } from "./descriptions.js";
import type { ConfigValue, NodeInfo, ValueInfo } from "./types.js";

export function valueInfo({ name, type, dims, selector }: TensorJson): ValueInfo {
  return {
    name,
    ...(type ? { type: typeOfCode(type).name } : {}),
    ...(dims && { dims: [...dims] }),
    ...(selector && { selector }),
  };
}

export function inputInfo(input: InputJson): ValueInfo {
  return { ...valueInfo(input), ...(input.optional ? { optional: true } : {}) };
}

/** Decodes a constant from `hex`, in which a 4-bit or 2-bit element takes a whole byte. Undefined without `hex`. */
export function constantOf(
  { type: code, dims: given, hex }: ValueJson,
  strings: readonly string[],
): Tensor | undefined {
  if (hex === undefined) return undefined;
  const type = typeOfCode(code);
  const dims = given as number[];
  const array = new (classFor(type).construct)(lengthFor(type, countOf(dims)));
  const bytes = bytesOf(array);
  const width = Math.min(type.bits, 8);
  for (let i = 0; 2 * i < hex.length; i++) {
    const at = Math.floor((i * width) / 8);
    bytes[at] =
      (bytes[at] as number) | (Number.parseInt(hex.slice(2 * i, 2 * i + 2), 16) << ((i * width) % 8));
  }
  const data = type.kind === "string" ? Array.from(array as Uint32Array, (id) => strings[id]) : array;
  return { type: type.name, data, dims } as Tensor;
}

function plain(value: Scalar): Scalar {
  return typeof value === "bigint" && Number.isSafeInteger(Number(value)) ? Number(value) : value;
}

/** A tensor's elements as a scalar or a list. Complex, float8 and float4 tensors are returned as they are. */
export function plainValue(tensor: Tensor, asScalar = tensor.dims.length === 0): Scalar | Scalar[] | Tensor {
  if (!takesValues(dataType(tensor.type))) return tensor;
  const values = elementsOf(tensor).map(plain);
  return asScalar && values.length === 1 ? (values[0] as Scalar) : values;
}

/** Operands that `config` shows as scalars, even if the file gives them dims of [1]. */
const SCALARS = new Set(["axis", "value", "min", "max", "start", "limit", "delta"]);
const RENAMED = new Map([
  ["constant_value", "value"],
  ["paddings", "pads"],
]);

function configOf(node: NodeJson, strings: readonly string[]): Record<string, ConfigValue> {
  const isScan = node.opType === "CumSum" || node.opType === "CumProd";
  const config: Record<string, ConfigValue> = node.opType === "Pad" ? { mode: "constant" } : {};
  for (const value of [...node.arguments, ...node.attributes]) {
    if (!value?.setting) continue;
    const name = RENAMED.get(value.setting) ?? value.setting;
    const tensor = constantOf(value, strings);
    if (!tensor) config[name] = { input: value.name };
    else if (node.opType === "Constant")
      config[name] = name.startsWith("value_") ? plainValue(tensor) : tensor;
    else
      config[name] = plainValue(tensor, SCALARS.has(name) || (tensor.dims.length === 0 && name !== "axes"));
  }
  if (isScan) Object.assign(config, { exclusive: config.exclusive === 1, reverse: config.reverse === 1 });

  // Unsqueeze counts its axes in its result.
  const rank = (node.opType === "Unsqueeze" ? node.results[0] : node.arguments[0])?.dims?.length ?? 0;
  const normalise = (axis: Scalar) => (typeof axis === "number" && axis < 0 ? axis + rank : axis);
  if (typeof config.axis === "number") config.axis = normalise(config.axis);
  if (Array.isArray(config.axes)) config.axes = config.axes.map(normalise);
  return config;
}

export function nodeInfo(node: NodeJson, strings: readonly string[]): NodeInfo {
  const { name, opType, version } = node;
  const inputs = node.arguments.flatMap((value) =>
    value && !(value.setting && value.hex !== undefined) ? [valueInfo(value)] : [],
  );
  const outputs = node.results.map(valueInfo);
  return { name, opType, version, inputs, outputs, config: configOf(node, strings) };
}
