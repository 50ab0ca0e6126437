#include "rewrite/without.h"

#include <array>

namespace scanpad::rewrite {
namespace {

constexpr std::array kNames = {"reflect",   "edge",    "wrap", "crop",   "axes",
                               "exclusive", "reverse", "Pad",  "CumSum", "CumProd"};

}  // namespace

const char* NameOf(Feature feature) { return kNames[static_cast<size_t>(feature)]; }

Status Without::Add(std::string_view name) {
  std::string list;
  for (size_t i = 0; i < kNames.size(); ++i) {
    if (name == kNames[i]) {
      bits_ |= 1U << i;
      return {};
    }
    Append(list, "{}{}", i == 0 ? "" : ", ", kNames[i]);
  }
  return InvalidArgument("without names {}, but the names are {}", Quoted{name}, list);
}

}  // namespace scanpad::rewrite
