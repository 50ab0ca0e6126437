// The attributes of `createNode`, as AttributeProtos. The wasm checks them against the operator.

import { quote } from "../core/errors/show.js";
import { dataType } from "../core/storage/data-types.js";
import { arrayOf } from "../core/storage/elements.js";
import { copyList, isList } from "../core/tensor/arguments.js";
import { readOperand } from "../core/tensor/operand.js";
import { type FieldValue, message } from "./io/protobuf.js";
import { AttributeType } from "./operators.js";
import { tensorMessage } from "./tensor-proto.js";

/** By element type: the AttributeType and AttributeProto field number of one value, and then those of a list. */
const FIELDS = {
  float32: [AttributeType.float, 2, AttributeType.floats, 7],
  int64: [AttributeType.int, 3, AttributeType.ints, 8],
  string: [AttributeType.string, 4, AttributeType.strings, 9],
} as const;

/** @param expected the AttributeType in the operator's schema, which decides the type of 0 or of an empty list */
export function attributeMessage(name: string, value: unknown, expected: number | undefined): Uint8Array {
  const label = `the attribute ${quote(name)}`;
  const isObject = typeof value === "object" && value !== null;
  if (expected === AttributeType.tensor || (isObject && !isList(value))) {
    const tensor = tensorMessage(readOperand(isObject ? value : [value], label), "");
    return message([1, name], [5, tensor], [20, AttributeType.tensor]);
  }

  const values = isList(value) ? copyList(value, label) : [value];
  const expects = (kind: keyof typeof FIELDS) => expected === FIELDS[kind][0] || expected === FIELDS[kind][2];
  const isFraction = (item: unknown) => typeof item === "number" && !Number.isInteger(item);
  const isText = typeof values[0] === "string" || (values.length === 0 && expects("string"));
  const kind = isText
    ? "string"
    : expects("float32") || (!expects("int64") && values.some(isFraction))
      ? "float32"
      : "int64";
  const stored = Array.from<FieldValue>(arrayOf(dataType(kind), values, label));
  const items = kind === "float32" ? stored.map((item) => Float32Array.of(item as number)) : stored;
  const [type, field] = FIELDS[kind].slice(isList(value) ? 2 : 0) as [number, number];
  return message([1, name], [field, items], [20, type]);
}
