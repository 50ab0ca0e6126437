// Marking what one wasm module calls in another.
#pragma once

// Goes on the declaration of a function that a side module calls, but that lies in another module. It keeps
// the function and exports it. If one lacks this mark, the wasm build fails and prints its name.
#ifdef __EMSCRIPTEN__
#define SCANPAD_SHARED [[gnu::used, gnu::visibility("default")]]
#else
#define SCANPAD_SHARED
#endif
