// What else changes when Values or Shape does, so that settings for the old tensor do not break the new one.
import { readLists } from "../tensors/brackets.js";
import { formatList } from "../tensors/shape.js";
import { NO_FORMAT } from "../tensors/table.js";
import { keepsShape } from "../tensors/text.js";
import { readInput } from "./call.js";
import { DEFAULT_STATE, type State, statedType } from "./state.js";

/** A paste resets Shape and the table's format. Pasted or typed, values may state their element type. */
export function withValues(state: State, x: string, isPasted: boolean): Partial<State> {
  const [oldType, newType] = [statedType(state), statedType({ ...state, x })];
  if (!isPasted) return { x, dtype: newType && newType !== oldType ? newType : state.dtype };
  // A type that the visitor chose is kept. One that the old values stated is not.
  const dtype = newType ?? (state.dtype === oldType ? DEFAULT_STATE.dtype : state.dtype);
  return { x, ...NO_FORMAT, dims: keepsShape(state.dims, x) ? state.dims : "", dtype };
}

/** Adapts a list of [before, after] pairs to the input's rank, by dropping leading pairs or adding [0, 0]. */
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
