// A result that has more properties than a tensor.
import type { StringTable, Target } from "../core/target.js";
import type { Tensor } from "../types.js";

/** The target's tensor as an object of our own. For a resident `out`, its `data` stays as fresh as that one's. */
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
