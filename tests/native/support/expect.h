// Assertions whose failures say where the difference is.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <string_view>

#include "core/status.h"
#include "support/array.h"

namespace scanpad::test {

inline testing::AssertionResult Same(const Bytes& got, const Bytes& want) {
  if (got == want) return testing::AssertionSuccess();
  return testing::AssertionFailure() << got.size() << " bytes differ from the " << want.size()
                                     << " expected, first at byte "
                                     << std::ranges::mismatch(got, want).in1 - got.begin();
}

inline testing::AssertionResult Same(const Array& got, const Array& want) {
  if (got.type == want.type && got.dims == want.dims) return Same(got.bytes, want.bytes);
  return testing::AssertionFailure() << Format("{} {} is not {} {}", got.type, got.dims, want.type,
                                               want.dims);
}

inline testing::AssertionResult Ok(const Status& status) {
  return status.ok() ? testing::AssertionSuccess() : testing::AssertionFailure() << status.message();
}

inline testing::AssertionResult Refused(const Status& status, Code code, std::string_view words) {
  if (status.ok()) return testing::AssertionFailure() << "it succeeded";
  if (status.code() == code && status.message().find(words) != std::string::npos)
    return testing::AssertionSuccess();
  return testing::AssertionFailure() << "code " << static_cast<int>(status.code()) << ": "
                                     << status.message();
}

}  // namespace scanpad::test
