// Embind's glue allocates through the engine, which must therefore define these. They are those of `base`.
#include <cstddef>

extern "C" {
[[clang::import_name("malloc")]] void* BaseMalloc(size_t bytes);
[[clang::import_name("free")]] void BaseFree(void* memory);
void* malloc(size_t bytes) { return BaseMalloc(bytes); }
void free(void* memory) { BaseFree(memory); }
}
