// The names that `without` and `target` take. src/rewrite/site/features.h and targets.h are their one source.
export { FEATURES, TARGETS } from "../wasm/generated/abi.js";
