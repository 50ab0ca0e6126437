// The names that `without` and `target` take. They come from features.h and targets.h in src/rewrite/site.
export { FEATURES, TARGETS } from "../wasm/generated/abi.js";
