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
      size_(SizeOf(format.from)),
      lane_bytes_(size_) {
  if (size_ == 1 && SizeOf(format.to) > 1 && format.channels <= kMostTables && pixels >= kByteValues) {
    lane_bytes_ = SizeOf(format.to);
    MakeTables();
  }
  const size_t moved_bytes = format.plane_channels() * lane_bytes_;
  const size_t least_bytes = std::min(in_bytes_, moved_bytes);
  together_ = mover_ == Mover::kTables ? 0 : BytePattern::kBytes / std::max(in_bytes_, moved_bytes);
  reach_ = (BytePattern::kBytes + least_bytes - 1) / least_bytes;
}

size_t PixelConverter::SourceOf(size_t channel) const {
  if (format_.channels > format_.from_channels) return 0;
  return format_.reversed ? format_.channels - 1 - channel : channel;
}

// Also chooses `mover_`. SplitLines are quicker than tables but may round differently, so they are used only
// if they reproduce every entry of every table.
void PixelConverter::MakeTables() {
  constexpr size_t kLanes = SplitLines::kLanes;
  // With room for the last vector that is read.
  std::array<uint8_t, kByteValues + BytePattern::kBytes> bytes;
  std::iota(bytes.begin(), bytes.end(), 0);
  pattern_.sources.fill(BytePattern::kConstant);
  for (uint8_t lane = 0; lane < kLanes; ++lane) pattern_.sources[lane * sizeof(float)] = lane;

  bool lines_agree = format_.to == DType::kFloat32;
  for (size_t channel = 0; channel < format_.channels; ++channel) {
    uint8_t* const table = scratch_.tables[channel].data();
    LoadConstants(channel, 1);
    Compute(table, bytes.data(), kByteValues);
    if (!lines_agree) continue;
    for (size_t lane = 0; lane < kLanes; ++lane) SetLine(lines_[channel], lane, channel);
    uint8_t* const trial = scratch_.arranged.data();
    BytesToFloats(trial, bytes.data(), pattern_, lines_[channel],
                  {kByteValues / kLanes, BytePattern::kBytes, kLanes});
    lines_agree = SameVectors(trial, table, kByteValues / kLanes);
  }
  if (lines_agree) {
    mover_ = Mover::kTablesAndLines;
    if (format_.planar) return;
    for (size_t lane = 0; lane < kLanes; ++lane) SetLine(lines_[0], lane, lane % format_.channels);
  } else {
    const bool adds_zeros = format_.from == DType::kUint8 && Has(types::kInts, format_.to);
    mover_ = adds_zeros ? Mover::kTablesAndWidening : Mover::kTables;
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
  for (size_t pixel = 0, at = 0; pixel < together_; ++pixel) {
    for (size_t i = 0; i < channels; ++i, at += lane_bytes_) {
      uint8_t* const lane = &pattern_.sources[at];
      std::iota(lane, lane + size_, pixel * in_bytes_ + SourceOf(plane + i) * size_);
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
  if (mover_ != Mover::kCopy || !format_.computes()) return Move(plane, to, from, pixels, rows);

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
  from += SourceOf(plane) * size_;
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
  const size_t moved_bytes = channels * lane_bytes_;
  const Loop groups{together_ > 0 && pixels >= reach_ ? (pixels - reach_) / together_ + 1 : 0,
                    Step(together_ * moved_bytes), Step(together_ * in_bytes_)};
  const size_t done = groups.count * together_;
  const Loop rest{pixels - done, Step(moved_bytes), Step(in_bytes_)};
  for (size_t row = 0; row < rows.count; ++row, to += rows.to, from += rows.from) {
    switch (mover_) {
      case Mover::kTables: break;
      case Mover::kCopy:
      case Mover::kTablesAndWidening: Rearrange(to, from, pattern_, groups); break;
      case Mover::kTablesAndLines:
        if (format_.planar && in_bytes_ == 4 && SourceOf(plane) < 3) {
          RgbaToFloats(to, from, SourceOf(plane), lines_[plane], groups.count);
        } else {
          BytesToFloats(to, from, pattern_, lines_[plane], groups);
        }
        break;
    }
    for (size_t i = 0; i < channels && rest.count > 0; ++i) {
      uint8_t* const lane = to + done * moved_bytes + i * lane_bytes_;
      const uint8_t* const source = from + done * in_bytes_ + SourceOf(plane + i) * size_;
      if (mover_ == Mover::kCopy) {
        CopyStrided(lane, source, size_, rest);
      } else {
        LookUp(lane, source, scratch_.tables[plane + i].data(), lane_bytes_, rest);
      }
    }
  }
}

void PixelConverter::Compute(uint8_t* to, const uint8_t* from, size_t count) {
  if (format_.constants == nullptr) return Convert(format_.from, format_.to, from, to, count);
  const bool fits_float32 = format_.from == DType::kFloat32 || size_ < sizeof(float);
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
