// Marking what one wasm module calls in another.
#pragma once

// Goes on the declaration of a function that is called from another wasm module than its own. It makes the
// linker keep the function and export it. If one lacks this mark, the wasm build fails and prints its name.
#ifdef __EMSCRIPTEN__
#define SCANPAD_SHARED [[gnu::used, gnu::visibility("default")]]
#else
#define SCANPAD_SHARED
#endif
