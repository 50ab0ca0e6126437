// A result that has more properties than a tensor.
import type { StringTable, Target } from "../core/target.js";
import type { Tensor } from "../types.js";

/** The target's tensor as an object that can take more properties. A resident `data` stays a getter. */
export function openTensor(target: Target, table: StringTable): Tensor {
  const tensor = target.tensor(table);
  if (tensor !== target.out?.value) return tensor;
  return {
    type: tensor.type,
    get data() {
      return tensor.data;
    },
    dims: target.dims,
  } as Tensor;
}
