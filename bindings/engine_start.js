// The one override of Emscripten's glue. `init` must start the engine synchronously from a compiled module,
// and the public hook for that, `instantiateWasm`, returns a promise. If this stops working, the glue looks
// for a file, and tests/library/core/modules.test.mjs fails.
instantiateSync = (_file, imports) => [{ exports: Module.instantiate(imports.env) }];
