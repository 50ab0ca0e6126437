// The entry "scanpad/rewrite".
export { rewriteModel } from "./rewrite/rewrite-model.js";
export type { RewriteOptions, RewriteResult } from "./rewrite/types.js";
