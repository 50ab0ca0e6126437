// In place of Emscripten's libembind, which registers forty types and links printf: 3 KB to download, and a
// tenth of the time to a model's first result. These are the types that engine.cc uses.
#include <emscripten/bind.h>

#include <cstdlib>
#include <limits>
#include <string>

namespace emscripten::internal {
namespace {

template <class T>
void RegisterInteger(const char* name) {
  using Limits = std::numeric_limits<T>;
  _embind_register_integer(TypeID<T>::get(), name, sizeof(T), Limits::min(), Limits::max());
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): Embind fixes the names
// Only threads would run the bindings again.
extern "C" void _embind_register_bindings(InitFunc* /*bindings*/) {}
// For the message about an unbound type. The glue frees it.
extern "C" [[clang::export_name("__getTypeName")]] char* __getTypeName(const void* /*type*/) {
  auto* const name = static_cast<char*>(std::malloc(1));
  *name = 0;
  return name;
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

EMSCRIPTEN_BINDINGS(primitives) {
  _embind_register_void(TypeID<void>::get(), "void");
  _embind_register_bool(TypeID<bool>::get(), "bool", true, false);
  RegisterInteger<int>("int");
  RegisterInteger<unsigned>("unsigned int");
  RegisterInteger<size_t>("unsigned long");
  _embind_register_float(TypeID<double>::get(), "double", sizeof(double));
  _embind_register_std_string(TypeID<std::string>::get(), "std::string");
}

}  // namespace emscripten::internal
