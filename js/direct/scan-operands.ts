// What a scan reads beside a plain tensor: gaps in a plain array, initial values and offsets.
import { allocating, bufferOf, classFor, slice } from "../core/arrays.js";
import { dataType, type TypeInfo } from "../core/data-types.js";
import { storeValues, toStored } from "../core/elements.js";
import { type Operand, operandOf, type Parts, type Storage, takeApart, typeOf } from "../core/operand.js";
import { link } from "../core/runtime.js";
import type { TypedArray } from "../types.js";
import scanModule from "../wasm/generated/scan.js";
import { readConstant } from "./constants.js";

/** A plain array as a typed one. `store` gives what to store for a value, or undefined to refuse it. */
function typed(
  parts: Parts,
  type: TypeInfo,
  label: string,
  store: (value: unknown) => number | bigint | undefined,
): Parts {
  const values = parts.data;
  const { length } = values;
  const arrayClass = classFor(type);
  const data = allocating((length * type.bits) / 8, () => new arrayClass.construct(length));
  for (let i = 0; i < length; i++) {
    const value = values[i];
    const stored = store(value);
    if (stored === undefined)
      storeValues(type, [value], (data as Uint8Array).subarray(i), `element ${i} of ${label}`);
    else data[i] = stored;
  }
  return { ...parts, data, arrayClass, type };
}

const isGap = (value: unknown): boolean => value == null || Number.isNaN(value);

/** A plain input with something that changes nothing for each null, undefined and NaN. */
export function fillGaps(parts: Parts, asked: TypeInfo | undefined, operation: number): Parts {
  if (parts.arrayClass) return parts;
  const values = parts.data as unknown[];
  const type = typeOf({ ...parts, data: [values.find((value) => !isGap(value))] }, asked);
  if (!type.array || type.bits < 8) return parts;
  const identity = link(scanModule).identity(operation, type.code);
  // The kernels replace a NaN themselves.
  const gap = type.kind === "float" ? NaN : type.kind === "int" ? identity : BigInt.asUintN(64, identity);
  return typed(parts, type, "the input", (value) => toStored(type, isGap(value) ? gap : value));
}

/** A copy, since it may be part of the `out` that the call overwrites. */
export function readInitial(value: unknown, type: TypeInfo): Pick<Operand, "storage" | "dims"> {
  if (typeof value !== "object") return { storage: readConstant(value, type, "initial").storage, dims: [] };
  const parts = takeApart(value, "initial");
  const { data, dims } = parts;
  // An empty input has no scans.
  if (data.length === 0) return operandOf(parts, "initial", type);
  const { storage, count } = readConstant(
    dims ? { data, dims, type: parts.type?.name } : data,
    type,
    "initial",
  );
  return { storage, dims: dims ?? [count] };
}

/** Runs whatever code of the caller's the offsets have, which `offsetsOf` does not. */
export function takeOffsetsApart(value: unknown): Parts {
  const parts = takeApart(value, "offsets");
  if (parts.arrayClass) return parts;
  return typed(parts, dataType("uint32"), "offsets", (offset) =>
    typeof offset === "number" && offset === offset >>> 0 ? offset : undefined,
  );
}

/** The wasm checks the offsets and then reads them again, so it gets a copy of any that could change. */
export function offsetsOf(parts: Parts, out: Storage | undefined): Operand {
  const offsets = operandOf(parts, "offsets");
  if (offsets.storage.owner !== out?.owner && bufferOf(parts.data) instanceof ArrayBuffer) return offsets;
  return operandOf({ ...parts, data: slice.call(parts.data as TypedArray) }, "offsets");
}
