// The notation of the operator tables.
import { of, tabulate } from "../../../support/elements.mjs";

const maker = (type) => (values, dims) => of(type, values, dims);
export const [bool, f32, f64, i32, i64] = ["bool", "float32", "float64", "int32", "int64"].map(maker);

/** An int32 tensor that holds 0, 1, 2 and so on. */
export const counting = (...dims) => tabulate("int32", dims, (index) => index);

export const INT64_MAX = 2n ** 63n - 1n;
export const INT64_MIN = -(2n ** 63n);

/**
 * Cases of one operator, such as "Slice", or "Slice-9" for it at opset 9. A row is a name, the inputs,
 * the attributes, and then either the result or a list of the facts that the refusal must give.
 */
export function casesOf(operator, rows) {
  const [op, opset = 27] = operator.split("-");
  return rows.map(([name, inputs, attributes, outcome]) => ({
    name: `${operator}: ${name}`,
    op,
    opset: Number(opset),
    inputs,
    attributes,
    ...(Array.isArray(outcome) ? { facts: outcome } : { want: outcome }),
  }));
}
