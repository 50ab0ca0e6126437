// In general, Move puts a chunk of pixels in the result's order, and Compute then converts and normalises it.
// For 8-bit input, the results of all 256 values are computed beforehand, and Move does the whole job.
#include "image/converter.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "kernels/convert.h"

namespace scanpad {
namespace {

// A chunk should stay in the L1 cache between Move and Compute.
constexpr size_t kChunkElements = 1024;

}  // namespace

PixelConverter::PixelConverter(const PixelFormat& format, size_t pixels, Scratch& scratch)
    : format_(format),
      scratch_(scratch),
      in_bytes_(format.in_bytes()),
      out_bytes_(format.out_bytes()),
      in_element_bytes_(SizeOf(format.from)),
      moved_element_bytes_(in_element_bytes_) {
  if (in_element_bytes_ == 1 && SizeOf(format.to) > 1 && format.channels <= kMaxTables &&
      pixels >= kByteValues) {
    moved_element_bytes_ = SizeOf(format.to);
    MakeTables();
  }
  const size_t moved_bytes = format.plane_channels() * moved_element_bytes_;
  const size_t min_pixel_bytes = std::min(in_bytes_, moved_bytes);
  pixels_per_shuffle_ =
      move_method_ == MoveMethod::kLookUp ? 0 : BytePattern::kBytes / std::max(in_bytes_, moved_bytes);
  pixels_spanned_ = (BytePattern::kBytes + min_pixel_bytes - 1) / min_pixel_bytes;
}

size_t PixelConverter::SourceOf(size_t channel) const {
  if (format_.channels > format_.from_channels) return 0;
  return format_.reversed && channel < 3 ? 2 - channel : channel;
}

// Also chooses `move_method_`. SplitLines are quicker than tables but may round differently, so they are used
// only if they reproduce every entry of every table.
void PixelConverter::MakeTables() {
  constexpr size_t kLanes = SplitLines::kLanes;
  // The values 0 to 255, with room after them for the last vector that is read.
  std::array<uint8_t, kByteValues + BytePattern::kBytes> bytes;
  std::iota(bytes.begin(), bytes.end(), 0);
  pattern_.sources.fill(BytePattern::kConstant);
  for (uint8_t lane = 0; lane < kLanes; ++lane) pattern_.sources[lane * sizeof(float)] = lane;

  bool lines_match_tables = format_.to == DType::kFloat32;
  for (size_t channel = 0; channel < format_.channels; ++channel) {
    uint8_t* const table = scratch_.tables[channel].data();
    LoadConstants(channel, 1);
    Compute(table, bytes.data(), kByteValues);
    if (!lines_match_tables) continue;
    for (size_t lane = 0; lane < kLanes; ++lane) SetLine(lines_[channel], lane, channel);
    uint8_t* const trial = scratch_.arranged.data();
    BytesToFloats(trial, bytes.data(), pattern_, lines_[channel],
                  {kByteValues / kLanes, BytePattern::kBytes, kLanes});
    lines_match_tables = SameVectors(trial, table, kByteValues / kLanes);
  }
  if (lines_match_tables) {
    move_method_ = MoveMethod::kSplitLines;
    if (format_.planar) return;
    for (size_t lane = 0; lane < kLanes; ++lane) SetLine(lines_[0], lane, lane % format_.channels);
  } else {
    const bool adds_zeros = format_.from == DType::kUint8 && Has(types::kInts, format_.to);
    move_method_ = adds_zeros ? MoveMethod::kZeroExtend : MoveMethod::kLookUp;
  }
}

void PixelConverter::SetLine(SplitLines& lines, size_t lane, size_t channel) const {
  const auto [scale, mean, std] =
      format_.constants == nullptr ? ChannelConstants{1, 0, 1} : format_.constants[channel];
  lines.Set(lane, scale / std, -mean / std);
}

void PixelConverter::MakePattern(size_t plane) {
  const size_t channels = format_.plane_channels();
  pattern_.sources.fill(BytePattern::kConstant);
  for (size_t pixel = 0, at = 0; pixel < pixels_per_shuffle_; ++pixel) {
    for (size_t i = 0; i < channels; ++i, at += moved_element_bytes_) {
      uint8_t* const lane = &pattern_.sources[at];
      std::iota(lane, lane + in_element_bytes_, pixel * in_bytes_ + SourceOf(plane + i) * in_element_bytes_);
    }
  }
}

void PixelConverter::LoadConstants(size_t plane, size_t period) {
  if (format_.constants == nullptr) return;
  auto& [scales, means, deviations] = scratch_.constants;
  normalisation_ = {scales.data(), means.data(), nullptr, period};
  for (size_t i = 0; i < period + Normalisation::kOverhang; ++i) {
    const ChannelConstants& constants = format_.constants[plane + i % period];
    scales[i] = constants.scale;
    means[i] = constants.mean;
    deviations[i] = constants.std;
    if (constants.std != 1) normalisation_.std = deviations.data();
  }
}

void PixelConverter::Run(size_t plane, uint8_t* to, const uint8_t* from, size_t pixels, Loop rows) {
  if (rows.to == Step(pixels * out_bytes_) && rows.from == Step(pixels * in_bytes_)) {
    pixels *= std::exchange(rows.count, 1);
  }
  const size_t channels = format_.plane_channels();
  if (channels == 1 && format_.to == DType::kFloat32 &&
      Has(SetOf(DType::kFloat32, DType::kUint16), format_.from))
    return Pick(plane, to, from, pixels, rows);
  MakePattern(plane);
  if (move_method_ != MoveMethod::kCopy || !format_.computes()) return Move(plane, to, from, pixels, rows);

  LoadConstants(plane, channels);
  const bool in_order = format_.in_order();
  const size_t chunk = std::max<size_t>(kChunkElements / channels, 1);
  for (size_t row = 0; row < rows.count; ++row, to += rows.to, from += rows.from) {
    for (size_t done = 0; done < pixels; done += chunk) {
      const size_t count = std::min(chunk, pixels - done);
      const uint8_t* const next = from + done * in_bytes_;
      if (!in_order) Move(plane, scratch_.arranged.data(), next, count, {});
      Compute(to + done * out_bytes_, in_order ? next : scratch_.arranged.data(), count * channels);
    }
  }
}

// Makes a float32 plane from float32 or uint16 pixels in one pass, where Move and Compute take two or three.
void PixelConverter::Pick(size_t plane, uint8_t* to, const uint8_t* from, size_t pixels, Loop rows) {
  LoadConstants(plane, 1);
  const Normalisation* const by = format_.constants == nullptr ? nullptr : &normalisation_;
  from += SourceOf(plane) * in_element_bytes_;
  for (size_t row = 0; row < rows.count; ++row, to += rows.to, from += rows.from) {
    auto* const out = reinterpret_cast<float*>(to);
    if (format_.from == DType::kFloat32) {
      PickFloats(reinterpret_cast<const float*>(from), format_.from_channels, out, pixels, by);
    } else {
      PickFloats(reinterpret_cast<const uint16_t*>(from), format_.from_channels, out, pixels, by);
    }
  }
}

// Shuffles whole vectors for as long as they stay within the row, and moves the rest a channel at a time.
void PixelConverter::Move(size_t plane, uint8_t* to, const uint8_t* from, size_t pixels, Loop rows) const {
  const size_t channels = format_.plane_channels();
  const size_t moved_bytes = channels * moved_element_bytes_;
  const Loop groups{pixels_per_shuffle_ > 0 && pixels >= pixels_spanned_
                        ? (pixels - pixels_spanned_) / pixels_per_shuffle_ + 1
                        : 0,
                    Step(pixels_per_shuffle_ * moved_bytes), Step(pixels_per_shuffle_ * in_bytes_)};
  const size_t done = groups.count * pixels_per_shuffle_;
  const Loop rest{pixels - done, Step(moved_bytes), Step(in_bytes_)};
  for (size_t row = 0; row < rows.count; ++row, to += rows.to, from += rows.from) {
    switch (move_method_) {
      case MoveMethod::kLookUp: break;
      case MoveMethod::kCopy:
      case MoveMethod::kZeroExtend: Rearrange(to, from, pattern_, groups); break;
      case MoveMethod::kSplitLines:
        if (format_.planar && in_bytes_ == 4 && SourceOf(plane) < 3) {
          RgbaToFloats(to, from, SourceOf(plane), lines_[plane], groups.count);
        } else {
          BytesToFloats(to, from, pattern_, lines_[plane], groups);
        }
        break;
    }
    for (size_t i = 0; i < channels && rest.count > 0; ++i) {
      uint8_t* const lane = to + done * moved_bytes + i * moved_element_bytes_;
      const uint8_t* const source = from + done * in_bytes_ + SourceOf(plane + i) * in_element_bytes_;
      if (move_method_ == MoveMethod::kCopy) {
        CopyStrided(lane, source, in_element_bytes_, rest);
      } else {
        LookUp(lane, source, scratch_.tables[plane + i].data(), moved_element_bytes_, rest);
      }
    }
  }
}

void PixelConverter::Compute(uint8_t* to, const uint8_t* from, size_t count) {
  if (format_.constants == nullptr) return Convert(format_.from, format_.to, from, to, count);
  const bool fits_float32 = format_.from == DType::kFloat32 || in_element_bytes_ < sizeof(float);
  const DType type = fits_float32 && format_.to == DType::kFloat32 ? DType::kFloat32 : DType::kFloat64;
  void* const wide = scratch_.wide.data();
  if (format_.from != type) Convert(format_.from, type, from, wide, count);
  const void* const in = format_.from == type ? from : wide;
  void* const out = format_.to == type ? to : wide;
  if (type == DType::kFloat32) {
    Normalise(static_cast<const float*>(in), static_cast<float*>(out), count, normalisation_);
  } else {
    Normalise(static_cast<const double*>(in), static_cast<double*>(out), count, normalisation_);
  }
  if (format_.to != type) Convert(type, format_.to, wide, to, count);
}

}  // namespace scanpad
