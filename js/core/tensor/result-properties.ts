// A result that has more properties than a tensor: a picture, or a batch of sequences.

import { invalid } from "../errors/error.js";
import { classOf } from "../storage/arrays.js";
import type { Tensor } from "../types.js";
import { isHandle } from "./handle.js";

// biome-ignore format: a list of names
const PROPERTY_NAMES = [
  "width", "height", "channels", "format", "left", "top", "scaleX", "scaleY",
  "sourceWidth", "sourceHeight", "crop", "lengths", "mask",
] as const;

/** What a result may say about its data, beside `type` and `dims`. */
type Properties = { [Name in (typeof PROPERTY_NAMES)[number]]?: unknown };

/**
 * The option `out` if it is a picture or a batch that a call returned, and otherwise undefined. Call this
 * before the data is written, since it refuses a result whose properties cannot be replaced.
 */
export function asPreviousResult(out: unknown): Properties | undefined {
  const has = (name: string) => Object.hasOwn(out as object, name);
  if (typeof out !== "object" || out === null || !has("type") || !has("dims")) return undefined;
  if (!["width", "height", "channels"].every(has) && !classOf((out as Properties).lengths)) return undefined;
  if (Object.isExtensible(out)) return out;
  throw invalid("out is a frozen or sealed result, whose properties cannot be updated; pass out.data");
}

/** A resident tensor belongs to the caller, so properties go on a new object. Its `data` stays a getter. */
function openTensor(tensor: Tensor): object {
  if (!isHandle(tensor)) return tensor;
  return {
    type: tensor.type,
    get data() {
      return tensor.data;
    },
    dims: [...tensor.dims],
  };
}

/**
 * The result of a call: `tensor` with `properties`. If it was written over `previous`, that object is the
 * result, and keeps no property that described its old data.
 */
export function withProperties(
  tensor: Tensor,
  properties: Properties,
  previous: Properties | undefined,
): object {
  if (!previous) return Object.assign(openTensor(tensor), properties);
  for (const name of PROPERTY_NAMES) if (!(name in properties)) delete previous[name];
  // Growth of the wasm memory may have detached the old view. Reflect.set leaves a getter as it is.
  Reflect.set(previous, "data", tensor.data);
  return Object.assign(previous, properties);
}
