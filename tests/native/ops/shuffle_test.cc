#include "ops/kernels/shuffle.h"

#include "support/expect.h"
#include "support/guarded.h"

namespace scanpad::test {
namespace {

// The source ends with the last element that is copied, so reading past that is caught.
testing::AssertionResult CopiesAsAPlainLoop(size_t bytes, Loop inner, Loop outer, Random& random) {
  const auto extent = [&](ptrdiff_t inner_step, ptrdiff_t outer_step) {
    return (inner.count - 1) * inner_step + (outer.count - 1) * outer_step + bytes;
  };
  const Bytes source = RandomBytes(extent(inner.from, outer.from), random);
  Guarded from(source, random.Below(16));
  Guarded to = Guarded::Poisoned(extent(inner.to, outer.to), random.Below(16));
  Bytes want = to.bytes();
  for (size_t i = 0; i < outer.count * inner.count * bytes; ++i) {
    const size_t column = i / bytes % inner.count;
    const size_t row = i / bytes / inner.count;
    want[row * outer.to + column * inner.to + i % bytes] =
        source[row * outer.from + column * inner.from + i % bytes];
  }
  CopyShuffling(to.data(), from.data(), bytes, inner, outer);
  return Same(to.bytes(), want);
}

TEST(CopyShuffling, PicksEveryFewElements) {
  Random random(1);
  for (const size_t bytes : {1, 2, 3, 4, 8}) {
    for (size_t spacing = 0; spacing <= 5; ++spacing) {
      for (size_t count = 1; count < 70; ++count) {
        const Loop rows{random.Below(3) + 1, Step(count * bytes + 3), Step(count * bytes * spacing + 5)};
        ASSERT_TRUE(CopiesAsAPlainLoop(bytes, {count, Step(bytes), Step(spacing * bytes)}, rows, random))
            << count << " of " << bytes << " bytes, " << spacing << " apart";
      }
    }
  }
}

TEST(CopyShuffling, Transposes) {
  Random random(2);
  for (const size_t bytes : {2, 4, 8}) {
    for (size_t rows = 1; rows < 14; ++rows) {
      for (size_t columns = 1; columns < 14; ++columns) {
        ASSERT_TRUE(CopiesAsAPlainLoop(bytes, {columns, Step(bytes), Step(rows * bytes)},
                                       {rows, Step(columns * bytes), Step(bytes)}, random))
            << rows << " x " << columns << " of " << bytes << " bytes";
      }
    }
  }
}

}  // namespace
}  // namespace scanpad::test
