// The chain of RowSources that makes an 8-bit picture gray, resizes it, or both.
#pragma once

#include <optional>

#include "image/convolved.h"
#include "image/nearest.h"
#include "image/opencv.h"
#include "image/rows.h"

namespace scanpad {

enum class ResizeFilter : uint8_t {
  kPillowBilinear,
  kPillowBicubic,
  kOpenCvLinear,
  kTorchBilinear,
  kTorchBicubic,
  kPillowNearest,
  kOpenCvNearest
};

constexpr const char* NameOf(ResizeFilter filter) {
  switch (filter) {
    case ResizeFilter::kPillowBilinear: return "pillow-bilinear";
    case ResizeFilter::kPillowBicubic: return "pillow-bicubic";
    case ResizeFilter::kOpenCvLinear: return "opencv-linear";
    case ResizeFilter::kTorchBilinear: return "torch-bilinear";
    case ResizeFilter::kTorchBicubic: return "torch-bicubic";
    case ResizeFilter::kPillowNearest: return "pillow-nearest";
    case ResizeFilter::kOpenCvNearest: return "opencv-nearest";
  }
  Unreachable();
}

// One output pixel may read a whole row or column, so this limit on the picture bounds the chain's buffers.
// They take at most 14 MB.
inline constexpr int64_t kMaxResizeInputSide = RowSource::kMaxSelectedColumns;
// The scaled picture is never stored, and a crop computes only what it keeps. So this is only the limit that
// OpenCV and Pillow have.
inline constexpr int64_t kMaxScaledSide = INT32_MAX;
// Pillow's nearest pixel takes an addition for each output before it, even for those that a crop removes.
inline constexpr int64_t kMaxPillowNearestSide = int64_t{1} << 26;

struct ResizeJob {
  PictureSize from;
  PictureSize to;
  ResizeFilter filter;
  // How many channels are kept: 1 for gray, 3 for the colours alone, or 4 with alpha.
  size_t channels;
  // Whether the picture has blue first, which matters only to gray.
  bool blue_first;
};

class Resizer {
 public:
  Resizer(RowSource& picture, const ResizeJob& job);
  Resizer(const Resizer&) = delete;
  Resizer& operator=(const Resizer&) = delete;

  // The scaled picture. The first `channels` bytes of each of its pixels are those channels.
  [[nodiscard]] RowSource& rows() const { return *last_; }

 private:
  void AddOpenCvPass(const ResizeJob& job);
  void AddNearestPass(const ResizeJob& job, NearestAxis::Rule rule);
  void AddConvolvedPasses(const ResizeJob& job, ConvolvedAxis::Shape shape, ConvolvedAxis::Rounding rounding);

  RowSource* last_;
  std::optional<GrayRows> gray_;
  std::optional<LinearRows> linear_;
  std::optional<NearestRows> nearest_;
  std::optional<AlphaRows> premultiplied_;
  std::optional<ConvolvedAcross> across_;
  std::optional<ConvolvedDown> down_;
  std::optional<AlphaRows> unpremultiplied_;
};

}  // namespace scanpad
