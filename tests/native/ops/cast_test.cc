#include "ops/kernels/cast.h"

#include "kernels/convert.h"
#include "support/expect.h"
#include "support/guarded.h"

namespace scanpad::test {
namespace {

TEST(CastElements, GivesWhatConvertGives) {
  using enum DType;
  Random random(1);
  for (const DType from : {kBool, kUint8, kInt8, kInt32, kUint32, kInt64, kUint64}) {
    for (const DType to : {kBool, kInt16, kInt32, kUint32, kInt64, kUint64, kFloat32, kFloat64}) {
      for (const size_t count : {1, 15, 16, 17, 48, 71}) {
        Guarded in(RandomBytes(count * SizeOf(from), random), random.Below(4) * SizeOf(from));
        in.data()[0] = 0;
        Guarded got = Guarded::Poisoned(count * SizeOf(to), random.Below(4) * SizeOf(to));
        Guarded want = Guarded::Poisoned(count * SizeOf(to), 0);
        CastElements(from, to, in.data(), got.data(), count);
        Convert(from, to, in.data(), want.data(), count);
        ASSERT_TRUE(Same(got.bytes(), want.bytes()))
            << count << " of " << NameOf(from) << " to " << NameOf(to);
      }
    }
  }
}

}  // namespace
}  // namespace scanpad::test
