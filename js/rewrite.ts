// The entry "scanpad/rewrite".
export { rewriteModel } from "./rewrite/rewrite-model.js";
