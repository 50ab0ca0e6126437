// Converts pixels in wasm memory from one type, channel order and layout to another.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "core/dtype.h"
#include "image/kernels/pixels.h"

namespace scanpad {

// The scratch has room for one whole pixel and its constants, which sets this limit.
inline constexpr size_t kMaxChannels = 2048;

struct ChannelConstants {
  double scale;
  double mean;
  double std;
};

// The input has `from_channels` interleaved channels. The result has the first `channels` of them, with the
// three colours backwards if `reversed`, either interleaved or in a plane each. If it has more channels than
// the input, the input is gray, and each channel is a copy of the input's first.
struct PixelFormat {
  DType from;
  DType to;
  size_t from_channels;
  size_t channels;
  bool reversed;
  bool planar;
  // One for each channel of the result, whose type is then a float. Null to convert as Cast does.
  const ChannelConstants* constants;

  [[nodiscard]] size_t planes() const { return planar ? channels : 1; }
  [[nodiscard]] size_t plane_channels() const { return planar ? 1 : channels; }
  // Whether a plane has all of the input's elements, in their order.
  [[nodiscard]] bool in_order() const { return plane_channels() == from_channels && !reversed; }
  // Whether an element changes its type or its value.
  [[nodiscard]] bool computes() const { return from != to || constants != nullptr; }
  // Whether the result has the same bytes as the input.
  [[nodiscard]] bool is_copy() const { return planes() == 1 && in_order() && !computes(); }
  // The size of a pixel in the input, and in one plane of the result.
  [[nodiscard]] size_t in_bytes() const { return from_channels * SizeOf(from); }
  [[nodiscard]] size_t out_bytes() const { return plane_channels() * SizeOf(to); }
};

// Converts by arithmetic, by look-up tables or by SplitLines, whichever is quickest. All give the same bits.
class PixelConverter {
 public:
  static constexpr size_t kMaxTables = 4;
  static constexpr size_t kByteValues = 256;

  struct Scratch {
    // The scales, means and deviations of one plane.
    std::array<std::array<double, kMaxChannels + Normalisation::kOverhang>, 3> constants;
    // A chunk of a plane in the input's type, and in the type that it is normalised in.
    alignas(double) std::array<uint8_t, kMaxChannels * sizeof(double)> arranged;
    std::array<double, kMaxChannels> wide;
    // For each channel, what each value of a byte becomes.
    alignas(double) std::array<std::array<uint8_t, kByteValues * sizeof(double)>, kMaxTables> tables;
  };

  // `pixels` is how many will be converted in all. Too few do not repay making the tables.
  PixelConverter(const PixelFormat& format, size_t pixels, Scratch& scratch);

  // Writes one plane's part of `pixels` adjacent pixels, for each step of `rows`.
  void Run(size_t plane, uint8_t* to, const uint8_t* from, size_t pixels, Loop rows);

 private:
  // How Move writes an element. kCopy leaves it unconverted, for Compute. The others convert 8-bit input:
  // kLookUp looks each byte up in Scratch::tables, kZeroExtend widens uint8 to a larger integer by adding
  // zero bytes, and kSplitLines computes floats by SplitLines. The last two work on whole vectors, and use
  // the tables for the pixels left at the end of a row.
  enum class MoveMethod : uint8_t { kCopy, kLookUp, kZeroExtend, kSplitLines };

  void MakeTables();
  void MakePattern(size_t plane);
  void SetLine(SplitLines& lines, size_t lane, size_t channel) const;
  void LoadConstants(size_t plane, size_t period);
  void Pick(size_t plane, uint8_t* to, const uint8_t* from, size_t pixels, Loop rows);
  void Move(size_t plane, uint8_t* to, const uint8_t* from, size_t pixels, Loop rows) const;
  void Compute(uint8_t* to, const uint8_t* from, size_t count);
  // The channel of the input that a channel of the result comes from.
  [[nodiscard]] size_t SourceOf(size_t channel) const;

  const PixelFormat format_;
  Scratch& scratch_;
  const size_t in_bytes_;
  const size_t out_bytes_;
  // The size of an element of the input, and of one that Move writes.
  const size_t in_element_bytes_;
  size_t moved_element_bytes_;
  MoveMethod move_method_ = MoveMethod::kCopy;
  // One shuffle by `pattern_` moves `pixels_per_shuffle_` pixels. The 16 bytes that it reads or writes touch
  // up to `pixels_spanned_` pixels, so that many must be left in the row.
  BytePattern pattern_{};
  size_t pixels_per_shuffle_ = 0;
  size_t pixels_spanned_ = 0;
  std::array<SplitLines, kMaxTables> lines_{};
  Normalisation normalisation_{};
};

}  // namespace scanpad
