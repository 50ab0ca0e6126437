// What a back end cannot run.
#pragma once

#include <cstdint>
#include <string_view>

#include "core/status.h"

namespace scanpad::rewrite {

enum class Feature : uint8_t {
  kReflect,
  kEdge,
  kWrap,
  kCrop,
  kAxesInput,
  kExclusive,
  kReverse,
  kPad,
  kCumSum,
  kCumProd,
};

const char* NameOf(Feature feature);

class Without {
 public:
  // Refuses a name that is not a feature's.
  Status Add(std::string_view name);

  [[nodiscard]] bool has(Feature feature) const { return (bits_ >> static_cast<int>(feature) & 1) != 0; }

 private:
  uint32_t bits_ = 0;
};

}  // namespace scanpad::rewrite
