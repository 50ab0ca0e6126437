// Emscripten would look for a file. Its own `instantiateWasm` hook would make the start asynchronous.
instantiateSync = (_file, imports) => [{ exports: Module.instantiate(imports.env) }];
// Another module may grow the memory.
Module.onGrowth(() => updateMemoryViews());
// It would also work out that file's folder, and the error that this throws takes Node a millisecond.
const URL = Object;
