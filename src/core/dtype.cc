#include "core/dtype.h"

#include <array>

namespace scanpad {
namespace {

struct TypeFacts {
  const char* name;
  uint8_t bits;
};

constexpr auto kFacts = std::to_array<TypeFacts>({
    {"unknown", 0},        {"float32", 32},  {"uint8", 8},        {"int8", 8},           {"uint16", 16},
    {"int16", 16},         {"int32", 32},    {"int64", 64},       {"string", 32},        {"bool", 8},
    {"float16", 16},       {"float64", 64},  {"uint32", 32},      {"uint64", 64},        {"complex64", 64},
    {"complex128", 128},   {"bfloat16", 16}, {"float8e4m3fn", 8}, {"float8e4m3fnuz", 8}, {"float8e5m2", 8},
    {"float8e5m2fnuz", 8}, {"uint4", 4},     {"int4", 4},         {"float4e2m1", 4},     {"float8e8m0", 8},
    {"uint2", 2},          {"int2", 2},
});
static_assert(kFacts.size() == kTypeCount);

}  // namespace

const char* NameOf(DType type) { return kFacts[static_cast<size_t>(type)].name; }

size_t BitsOf(DType type) { return kFacts[static_cast<size_t>(type)].bits; }

std::string NamesOf(TypeSet set) {
  std::string names;
  for (int code = 1; code < kTypeCount; ++code) {
    if (!Has(set, TypeOfCode(code))) continue;
    const bool last = (set >> code) == 1;
    if (!names.empty()) names += last ? " or " : ", ";
    names += NameOf(TypeOfCode(code));
  }
  return names;
}

}  // namespace scanpad
