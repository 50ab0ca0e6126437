#include "kernels/copy.h"

#include <cstring>

#include "kernels/packing.h"
#include "kernels/rearrange.h"
#include "support/expect.h"
#include "support/guarded.h"

namespace scanpad::test {
namespace {

// How far a loop's last step is from its first, in either direction.
size_t Reach(size_t count, ptrdiff_t step) { return (count - 1) * std::abs(step); }

// The buffers are just as long as the loops need. `to` steps are positive.
testing::AssertionResult CopiesAsAPlainLoop(size_t bytes, Loop inner, Loop outer, Random& random) {
  const Bytes source =
      RandomBytes(Reach(inner.count, inner.from) + Reach(outer.count, outer.from) + bytes, random);
  const size_t first = (inner.from < 0 ? Reach(inner.count, inner.from) : 0) +
                       (outer.from < 0 ? Reach(outer.count, outer.from) : 0);
  Bytes want(Reach(inner.count, inner.to) + Reach(outer.count, outer.to) + bytes, kPoison);
  Guarded from(source, random.Below(16));
  Guarded to(want, random.Below(16));
  for (size_t row = 0; row < outer.count; ++row) {
    for (size_t i = 0; i < inner.count; ++i)
      std::memcpy(&want[row * outer.to + i * inner.to], &source[first + row * outer.from + i * inner.from],
                  bytes);
  }
  CopyStrided(to.data(), from.data() + first, bytes, inner, outer);
  return Same(to.bytes(), want) << Format("; {} x {} runs of {}, stepping {} from {}", outer.count,
                                          inner.count, bytes, inner.to, inner.from);
}

TEST(CopyStrided, CopiesRunsOfEveryLength) {
  Random random(1);
  for (const size_t bytes : LengthsAround({48, 64, 128, 256, 512, 1024})) {
    for (const size_t count : {1, 2, 3, 4, 9}) {
      for (const size_t rows : {1, 2, 5}) {
        const Loop inner{count, Step(bytes + random.Below(3)), Step(bytes + random.Below(3))};
        const Loop outer{rows, Step(count * inner.to + random.Below(3)), random.Between(-40, 40)};
        ASSERT_TRUE(CopiesAsAPlainLoop(bytes, inner, outer, random));
      }
    }
  }
}

TEST(CopyStrided, RepeatsMirrorsAndSkipsElementsOfEveryWidth) {
  Random random(2);
  for (const size_t bytes : {1, 2, 3, 4, 6, 8, 12, 16}) {
    for (const ptrdiff_t direction : {0, -1, 1, 2, -3}) {
      for (const size_t count : LengthsAround({64})) {
        const Loop inner{count, Step(bytes), direction * Step(bytes)};
        const Loop outer{random.Among<size_t>({1, 3, 18}), Step(count * bytes + random.Below(3)), 50};
        ASSERT_TRUE(CopiesAsAPlainLoop(bytes, inner, outer, random));
      }
    }
  }
}

TEST(CopyStrided, Transposes) {
  Random random(3);
  for (const size_t bytes : {1, 2, 4, 8}) {
    for (size_t rows = 1; rows < 20; ++rows) {
      for (const size_t columns : {1, 2, 3, 4, 5, 17}) {
        ASSERT_TRUE(CopiesAsAPlainLoop(bytes, {columns, Step(bytes), Step(rows * bytes)},
                                       {rows, Step(columns * bytes), Step(bytes)}, random));
      }
    }
  }
}

TEST(CopyStrided, TouchesNothingWhenACountIsZero) {
  const Bytes from(8, 1);
  Bytes to(8, kPoison);
  CopyStrided(to.data(), from.data(), 0);
  CopyStrided(to.data(), from.data(), 4, {0, 4, 4});
  CopyStrided(to.data(), from.data(), 4, {2, 4, 4}, {0, 8, 8});
  EXPECT_TRUE(Same(to, Bytes(8, kPoison)));
}

TEST(Rearrange, WritesItsStepsInOrder) {
  Random random(6);
  for (const size_t count : LengthsAround({})) {
    BytePattern pattern{};
    for (size_t i = 0; i < BytePattern::kBytes; ++i) {
      const bool constant = random.OneIn(3);
      pattern.sources[i] = constant ? BytePattern::kConstant : random.Below(BytePattern::kBytes);
      pattern.constants[i] = constant ? random.Below(256) : 0;
    }
    const Loop loop{count, random.Between(1, 16), random.Between(1, 16)};
    const Bytes source = RandomBytes(Reach(count, loop.from) + BytePattern::kBytes, random);
    Bytes want(Reach(count, loop.to) + BytePattern::kBytes);
    for (size_t step = 0; step < count; ++step) {
      for (size_t i = 0; i < BytePattern::kBytes; ++i) {
        const uint8_t index = pattern.sources[i];
        want[step * loop.to + i] =
            index == BytePattern::kConstant ? pattern.constants[i] : source[step * loop.from + index];
      }
    }
    Guarded from(source, random.Below(16));
    Guarded to = Guarded::Poisoned(want.size(), random.Below(16));
    Rearrange(to.data(), from.data(), pattern, loop);
    ASSERT_TRUE(Same(to.bytes(), want)) << count;
  }
}

TEST(GatherRuns, CopiesTheNumberedRunsOfEachSlab) {
  Random random(4);
  constexpr size_t kRuns = 5;
  constexpr size_t kSlabs = 3;
  const std::vector<uint32_t> indices = {4, 0, 0, 2, 4, 1};
  for (const size_t bytes : LengthsAround({512})) {
    const Bytes source = RandomBytes(kSlabs * kRuns * bytes, random);
    Bytes want;
    for (size_t slab = 0; slab < kSlabs; ++slab) {
      for (const uint32_t index : indices)
        std::copy_n(&source[(slab * kRuns + index) * bytes], bytes, std::back_inserter(want));
    }
    Guarded from(source, random.Below(16));
    Guarded to = Guarded::Poisoned(want.size(), random.Below(16));
    GatherRuns(to.data(), from.data(), bytes, indices.data(), indices.size(),
               {kSlabs, Step(indices.size() * bytes), Step(kRuns * bytes)});
    ASSERT_TRUE(Same(to.bytes(), want)) << bytes;
  }
}

TEST(Packing, FillsBytesFromTheLowBitsAndZeroesTheRest) {
  const Bytes elements = {1, 2, 3, 0, 3};
  Bytes nibbles(3, kPoison);
  Bytes pairs(2, kPoison);
  Pack(elements.data(), nibbles.data(), elements.size(), 4);
  Pack(elements.data(), pairs.data(), elements.size(), 2);
  EXPECT_EQ(nibbles, (Bytes{0x21, 0x03, 0x03}));
  EXPECT_EQ(pairs, (Bytes{0b00'11'10'01, 0b11}));
}

TEST(Packing, UnpackingUndoesIt) {
  Random random(5);
  for (const size_t bits : {2, 4}) {
    for (const size_t count : LengthsAround({})) {
      Bytes elements(count);
      for (uint8_t& element : elements) element = static_cast<uint8_t>(random.Below(size_t{1} << bits));
      Guarded data = Guarded::Poisoned(count, 1);
      Pack(elements.data(), data.data(), count, bits);
      UnpackInPlace(data.data(), count, bits);
      ASSERT_TRUE(Same(data.bytes(), elements)) << count << " of " << bits << " bits";
    }
  }
}

}  // namespace
}  // namespace scanpad::test
