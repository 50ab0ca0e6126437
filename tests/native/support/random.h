// Seeded choices that are the same with every standard library.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>

namespace scanpad::test {

class Random {
 public:
  explicit Random(uint64_t seed) : state_(seed) {}

  // SplitMix64.
  uint64_t Bits() {
    uint64_t bits = state_ += 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return bits ^ bits >> 31;
  }

  size_t Below(size_t limit) { return Bits() % limit; }
  // Both ends are included.
  int64_t Between(int64_t low, int64_t high) { return low + static_cast<int64_t>(Below(high - low + 1)); }
  bool OneIn(size_t chances) { return Below(chances) == 0; }
  // In [0, 1).
  double Fraction() { return static_cast<double>(Bits() >> 11) * 0x1p-53; }

  template <class Items>
  auto& Among(Items& items) {
    return std::data(items)[Below(std::size(items))];
  }
  template <class T>
  T Among(std::initializer_list<T> items) {
    return items.begin()[Below(items.size())];
  }

 private:
  uint64_t state_;
};

}  // namespace scanpad::test
