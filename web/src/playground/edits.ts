// What else changes when Values or Shape does, so that nothing left from the old tensor spoils the new.
import { readLists } from "../tensors/brackets.js";
import { formatList } from "../tensors/shape.js";
import { readInput } from "./call.js";
import { DEFAULT_STATE, type State, statedType } from "./state.js";

/** Pasted values bring their own shape. Pasted or typed, they may bring their own element type. */
export function withValues(state: State, x: string, isPasted: boolean): Partial<State> {
  const [oldType, newType] = [statedType(state), statedType({ ...state, x })];
  if (!isPasted) return { x, dtype: newType && newType !== oldType ? newType : state.dtype };
  // A type that the visitor chose outlasts a paste. One that the old values brought does not.
  return { x, dims: "", dtype: newType ?? (state.dtype === oldType ? DEFAULT_STATE.dtype : state.dtype) };
}

/** Fits a pair for each axis to the rank of `state`. The last axes keep theirs, and a new one gets none. */
export function padsForRank(pads: string, state: State): string {
  try {
    const [items, axes, rank] = [readLists(pads), readLists(state.axes), readInput(state).dims.length];
    const pairs = items.filter((item) => Array.isArray(item));
    const isForAllAxes = axes.length === 0 && pairs.length > 0 && pairs.length === items.length;
    if (!isForAllAxes || pairs.length === rank) return pads;
    return formatList([...Array(rank).fill([0, 0]), ...pairs].slice(-rank).map(formatList));
  } catch {
    return state.pads;
  }
}
