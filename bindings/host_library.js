// An Emscripten JavaScript library: the callbacks of js_host.cc, from the `imports` that js/onnx/engine.ts
// passes to the glue. The linker runs the glue once with no `imports`, to write Embind's invokers and types.
const NAMES = [
  "hostBreakEvenRowBytes",
  "hostCopy",
  "hostFeed",
  "hostGrew",
  "hostOpen",
  "hostOutOfMemory",
  "hostReply",
];

for (const name of NAMES) addToLibrary({ [name]: `Module.imports?.${name} ?? (() => {})` });
