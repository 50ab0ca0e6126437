/** The compiled module, in hosts that import wasm files that way. Pass it to `init({ module })`. */
declare const module: object;
export default module;
