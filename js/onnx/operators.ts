// The wasm's registry of operators.

import type { OperatorJson } from "./descriptions.js";
import { describe } from "./engine.js";

/** AttributeProto.AttributeType. */
export const AttributeType = {
  float: 1,
  int: 2,
  string: 3,
  tensor: 4,
  floats: 6,
  ints: 7,
  strings: 8,
  sparseTensor: 11,
} as const;

let operators: readonly OperatorJson[] | undefined;

export function allOperators(): readonly OperatorJson[] {
  operators ??= describe<OperatorJson[]>([], (engine) => engine.describeOperators());
  return operators;
}

export function findOperator(opType: string): OperatorJson | undefined {
  return allOperators().find(({ name }) => name === opType);
}
