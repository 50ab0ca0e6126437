// Text, dims and the limit on memory.
#include "core/limits.h"
#include "core/tensor.h"
#include "support/expect.h"
#include "support/json_syntax.h"

namespace scanpad::test {
namespace {

std::string Quote(std::string_view text, bool only_ascii = false) {
  std::string quoted;
  AppendQuoted(quoted, text, only_ascii);
  return quoted;
}

TEST(Text, QuotingMakesAnyBytesSafeToPrint) {
  struct Row {
    const char* name;
    std::string_view text;
    std::string_view want;
  };
  const std::vector<Row> rows = {
      {"plain", "conv/1", R"("conv/1")"},
      {"quotes and backslashes", R"(a"b\)", R"("a\"b\\")"},
      {"a terminal escape", "\x1B[2J\n", R"("\u001b[2J\u000a")"},
      {"a zero byte", {"a\0", 2}, R"("a\u0000")"},
      {"delete and a C1 control", "\x7F\xC2\x9B", R"("\u007f\u009b")"},
      {"a line separator", "\u2028", R"("\u2028")"},
      {"a lone continuation byte", "\x80z", R"("\ufffdz")"},
      {"a sequence that is cut short", "\xE2\x82zz", R"("\ufffdzz")"},
      {"an overlong quote", "\xE0\x80\xA2", R"("\ufffd")"},
      {"a surrogate", "\xED\xA0\x80", R"("\ufffd")"},
      {"past the last code point", "\xF4\x90\x80\x80", R"("\ufffd")"},
      {"two, three and four bytes", "é€😀", "\"é€😀\""},
  };
  for (const Row& row : rows) EXPECT_EQ(Quote(row.text), row.want) << row.name;
}

TEST(Text, QuotingAsAsciiWritesUtf16Escapes) {
  EXPECT_EQ(Quote("aé€😀", true), R"("a\u00e9\u20ac\ud83d\ude00")");
}

TEST(Text, QuotedRandomBytesAreJson) {
  Random random(1);
  for (int round = 0; round < 5000; ++round) {
    const Bytes bytes = RandomBytes(random.Below(7), random);
    const std::string quoted = Quote({reinterpret_cast<const char*>(bytes.data()), bytes.size()}, true);
    ASSERT_TRUE(IsJson(quoted)) << quoted;
  }
}

TEST(Text, FormatFillsInEachKindOfPiece) {
  EXPECT_EQ(Format("{} {} {} {} {}", INT64_MIN, DType::kBfloat16, Dims{2, kUnknownDim}, "{}", Quoted{"x"}),
            R"(-9223372036854775808 bfloat16 [2, ?] {} "x")");
  EXPECT_EQ(NamesOf(SetOf(DType::kFloat32, DType::kInt32, DType::kInt2)), "float32, int32 or int2");
}

TEST(Text, LongNamesAndListsAreCut) {
  const std::string name(100000, 'x');
  std::string list;
  for (int i = 0; i < 10000; ++i) AppendListed(list, i);
  for (const std::string& text : {Format("{}", Quoted{name}), Format("{}", Dims(10000, 1)), list}) {
    EXPECT_LT(text.size(), 1100);
    EXPECT_NE(text.find("..."), std::string::npos);
  }
}

TEST(Dims, ProductsAreCappedAndAZeroWins) {
  constexpr int64_t kHalf = int64_t{1} << 32;
  EXPECT_EQ(CountOf(Dims{}), 1);
  EXPECT_EQ(CountOf(Dims{kHalf, kHalf - 1}), uint64_t{kHalf} * (kHalf - 1));
  EXPECT_EQ(CountOf(Dims{kHalf, kHalf}), UINT64_MAX);
  EXPECT_EQ(CountOf(Dims{kHalf, kHalf, kHalf, 1}), UINT64_MAX);
  EXPECT_EQ(CountOf(Dims{kMaxDim, kMaxDim, 0, kMaxDim}), 0);
  EXPECT_EQ(ProductOf(Dims{kHalf, kHalf - 1}), INT64_MAX);
  EXPECT_EQ(ProductOf(Dims{SymbolicDim(3)}), SymbolicDim(3));
  EXPECT_EQ(ProductOf(Dims{SymbolicDim(3), 2}), kUnknownDim);
}

TEST(Dims, AnOffsetNeverTurnsOneSymbolIntoAnother) {
  for (const int64_t symbol : {int64_t{1}, kMaxSymbols - 1}) {
    for (const int64_t offset : {-kMaxSymbolOffset, int64_t{-1}, int64_t{0}, kMaxSymbolOffset}) {
      const int64_t dim = ShiftSymbolic(SymbolicDim(symbol), offset);
      EXPECT_TRUE(IsSymbolic(dim) && !IsKnown(dim));
      EXPECT_EQ(SymbolOf(dim), symbol);
      EXPECT_EQ(OffsetOf(dim), offset);
    }
    EXPECT_EQ(ShiftSymbolic(ShiftSymbolic(SymbolicDim(symbol), kMaxSymbolOffset), 1), kUnknownDim);
    EXPECT_EQ(ShiftSymbolic(SymbolicDim(symbol), INT64_MIN), kUnknownDim);
  }
  EXPECT_EQ(ShiftSymbolic(kUnknownDim, 1), kUnknownDim);
}

TEST(Dims, ValuesThatExportersWriteAreNotSymbolic) {
  for (const int64_t value : Dims{-1, INT32_MIN, INT64_MIN, INT64_MIN + 1, INT64_MIN / 2, INT64_MAX})
    EXPECT_FALSE(IsSymbolic(value)) << value;
}

TEST(CheckSize, AcceptsUpToEachLimit) {
  EXPECT_TRUE(Ok(CheckSize(DType::kUint8, Dims{UINT32_MAX})));
  EXPECT_TRUE(Ok(CheckSize(DType::kFloat32, Dims{kMaxDim, 0, kMaxDim})));
  EXPECT_TRUE(Ok(CheckSize(DType::kFloat32, Dims(kMaxRank, 1))));
  EXPECT_TRUE(Refused(CheckSize(DType::kFloat32, Dims{1 << 30}), Code::kOutOfMemory, "4 GiB"));
  EXPECT_TRUE(Refused(CheckSize(DType::kComplex128, Dims{1 << 30, 1 << 30}), Code::kOutOfMemory, "4 GiB"));
  EXPECT_TRUE(Refused(CheckSize(DType::kFloat32, Dims{kMaxDim + 1, 0}), Code::kOutOfMemory, "2^53"));
  EXPECT_TRUE(Refused(CheckSize(DType::kFloat32, Dims(kMaxRank + 1, 1)), Code::kUnsupported, "rank 33"));
}

TEST(Memory, ABufferCountsUntilItsLastReferenceGoes) {
  const MemoryLimit limit(100);
  Buffer first;
  Buffer second;
  ASSERT_TRUE(Ok(Buffer::Allocate(60, first)));
  Buffer copy = first;
  EXPECT_FALSE(first.unique());
  first = {};
  EXPECT_TRUE(copy.unique());
  EXPECT_TRUE(Refused(Buffer::Allocate(41, second), Code::kOutOfMemory, "maxBytes (100)"));
  EXPECT_EQ(second.data(), nullptr);
  copy = {};
  EXPECT_TRUE(Ok(Buffer::Allocate(100, second)));
}

TEST(Memory, ALimitEndsWithItsScopeAndDoesNotWrap) {
  {
    const MemoryLimit limit(100, 90);
    EXPECT_TRUE(Ok(MemoryLimit::Charge(10)));
    EXPECT_TRUE(Refused(MemoryLimit::Check(1), Code::kOutOfMemory, "maxBytes"));
    EXPECT_TRUE(Refused(MemoryLimit::Check(UINT64_MAX - 50), Code::kOutOfMemory, "maxBytes"));
  }
  Buffer buffer;
  EXPECT_TRUE(Ok(Buffer::Allocate(1000, buffer)));
  EXPECT_TRUE(Refused(Buffer::Allocate(UINT64_MAX - 8, buffer), Code::kOutOfMemory, ""));
}

TEST(Memory, OnlyLargeStructuresCount) {
  const MemoryLimit limit(100);
  EXPECT_TRUE(Ok(MemoryLimit::ChargeStructure(100000)));
  EXPECT_TRUE(Refused(MemoryLimit::ChargeStructure(10000000), Code::kOutOfMemory, "maxBytes"));
}

TEST(Memory, BuffersAreAlignedForVectorsAndBorrowedOnesAreNeverOverwritten) {
  for (const uint64_t bytes : {0, 1, 100, 5000}) {
    Buffer buffer;
    ASSERT_TRUE(Ok(Buffer::Allocate(bytes, buffer)));
    ASSERT_NE(buffer.data(), nullptr);
    EXPECT_EQ(reinterpret_cast<uintptr_t>(buffer.data()) % 16, 0);
    EXPECT_FALSE(Buffer::Borrow(buffer.data()).unique());
  }
}

}  // namespace
}  // namespace scanpad::test
