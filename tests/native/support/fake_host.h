// A host whose arrays are vectors. It ends the process if a copy strays outside one.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string_view>
#include <vector>

#include "graph/run/execute.h"
#include "host/host.h"
#include "support/array.h"

namespace scanpad::test {

// Where a caller has a tensor.
enum class Home : uint8_t {
  // An ordinary array. For a result it is a new one, which holds zeros.
  kFresh,
  // An ordinary array that held something else.
  kUsed,
  // The library's own memory.
  kResident,
};

class FakeHost final : public Host, public Feeds {
 public:
  // It has no room for a result larger than this.
  static constexpr uint64_t kMaxResultBytes = uint64_t{4} << 20;

  explicit FakeHost(Home results = Home::kFresh) : home_(results) {}

  Workspace& workspace() override;

  // Arrays are numbered from 1, in the order in which they are added.
  ByteRef Add(Bytes bytes, Home home = Home::kUsed);
  ByteRef AddFile(std::string_view file) { return Add(Bytes(file.begin(), file.end())); }
  Source Add(const Array& array, Home home);
  void SetFeed(size_t index, const Array& array, Home home);

  // Puts the first result over the array that was added first, if the two are of one size.
  void OverwriteFirstArray() { overwrites_ = true; }

  [[nodiscard]] std::vector<Array> results() const;
  // Whether every array that was given for a result is as it was.
  [[nodiscard]] bool results_untouched() const;
  // Whether every other array is.
  [[nodiscard]] bool inputs_untouched() const;

  void Copy(ByteRef to, ByteRef from, size_t bytes, Loop loop) override;
  [[nodiscard]] size_t BreakEvenRowBytes() const override { return 256; }
  Status Open(size_t index, DType type, DimsView dims, const uint8_t* finished, Destination& out) override;
  bool Find(size_t index, Source& feed) override;

 private:
  struct Held {
    Array array;
    Bytes original;
    ByteRef place;
    bool is_result = false;
  };

  uint8_t* Resolve(ByteRef place, size_t bytes);

  Home home_;
  bool overwrites_ = false;
  // A deque, because Sources point into it.
  std::deque<Held> arrays_;
  std::vector<std::optional<Source>> feeds_;
  struct Result {
    DType type;
    Dims dims;
    const Held* held;
  };
  std::vector<Result> results_;
};

}  // namespace scanpad::test
