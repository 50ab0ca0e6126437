// An Emscripten JavaScript library: the callbacks of host_imports.h, from the `imports` that js/onnx/engine.ts
// passes to the glue. CMake fills in their names. The linker runs the glue once with no `imports`, to write
// Embind's invokers and types.
for (const name of "@HOST_CALLBACKS@".split(";"))
  addToLibrary({ [name]: `Module.imports?.${name} ?? (() => {})` });
