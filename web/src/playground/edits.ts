// What else changes when Values does, so that settings for the old tensor do not break the new one.
import { formatAfter } from "../tensors/table.js";
import { keepsShape } from "../tensors/text.js";
import { DEFAULT_STATE, type State, statedType } from "./state.js";

/** A paste resets Shape. Pasted or typed, values may state their element type. */
export function withValues(state: State, x: string, isPasted: boolean): Partial<State> {
  const values = { ...formatAfter(state, state.x, x, isPasted), x };
  const [oldType, newType] = [statedType(state), statedType({ ...state, ...values })];
  if (!isPasted) return { ...values, dtype: newType && newType !== oldType ? newType : state.dtype };
  // A type that the visitor chose is kept. One that the old values stated is not.
  const dtype = newType ?? (state.dtype === oldType ? DEFAULT_STATE.dtype : state.dtype);
  return { ...values, dims: keepsShape(state.dims, x) ? state.dims : "", dtype };
}
