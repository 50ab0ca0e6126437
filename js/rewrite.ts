// The entry "scanpad/rewrite". It exports each type that a user's own declarations may have to name.
export type { Bytes } from "./onnx/types.js";
export { rewriteModel } from "./rewrite/rewrite-model.js";
export type { RewriteOptions, RewriteResult } from "./rewrite/types.js";
