// A small pad that is planned once and run many times.
#pragma once

#include <array>

#include "host/host.h"
#include "pad/plan.h"

namespace scanpad {

// Records the copies that StreamPad makes for one shape, and replays them. `input()` and `result()` lie in
// the workspace, which every call shares. So write `input()`, call Run and read `result()` with no other call
// in between.
class SmallPad {
 public:
  // The limit on both the input and the result.
  static constexpr size_t kMaxBytes = size_t{32} << 10;

  // Returns false if the result is empty, or the pad is too large or takes too many copies. Only the type and
  // dims of `input` matter. Its type must not be a packed one.
  bool Record(Workspace& workspace, const Source& input, PadMode mode, const PadPlan& plan);
  void Run() const;

  [[nodiscard]] uint8_t* input() const { return input_; }
  [[nodiscard]] uint8_t* result() const { return result_; }
  // The fill value: one element, at first all zeros, which only constant mode reads.
  uint8_t* fill() { return fill_.data(); }

 private:
  class Recorder;

  struct Copy {
    uint8_t* to;
    const uint8_t* from;
    size_t bytes;
    Loop inner;
    Loop outer;
  };

  alignas(16) std::array<uint8_t, 16> fill_;
  size_t fill_size_;
  size_t fill_count_;
  uint8_t* input_;
  uint8_t* result_;
  size_t copy_count_;
  std::array<Copy, 32> copies_;
};

}  // namespace scanpad
