// The chain of RowSources that makes an 8-bit picture gray, resizes it, or both.
#pragma once

#include <optional>

#include "image/opencv.h"
#include "image/pillow.h"
#include "image/rows.h"

namespace scanpad {

enum class ResizeFilter : uint8_t { kPillowBilinear, kPillowBicubic, kOpenCvLinear };

constexpr const char* NameOf(ResizeFilter filter) {
  switch (filter) {
    case ResizeFilter::kPillowBilinear: return "pillow-bilinear";
    case ResizeFilter::kPillowBicubic: return "pillow-bicubic";
    case ResizeFilter::kOpenCvLinear: return "opencv-linear";
  }
  Unreachable();
}

// One output pixel may read a whole row or column, so this limit on the picture bounds the chain's buffers.
// They take at most 14 MB.
inline constexpr int64_t kMaxResizeInputSide = int64_t{1} << 17;
// The scaled picture is never stored, and a crop computes only what it keeps. So this is only the limit that
// OpenCV and Pillow have.
inline constexpr int64_t kMaxScaledSide = INT32_MAX;

struct PictureSize {
  size_t height;
  size_t width;

  bool operator==(const PictureSize&) const = default;
};

struct ResizeJob {
  PictureSize from;
  PictureSize to;
  ResizeFilter filter;
  // How many channels are kept: 1 for gray, 3 for the colours alone, or 4 with alpha.
  size_t channels;
};

class Resizer {
 public:
  Resizer(StoredRows& picture, const ResizeJob& job);
  Resizer(const Resizer&) = delete;
  Resizer& operator=(const Resizer&) = delete;

  // The scaled picture. The first `channels` bytes of each of its pixels are those channels.
  [[nodiscard]] RowSource& rows() const { return *last_; }

 private:
  void AddOpenCvPass(const ResizeJob& job);
  void AddPillowPasses(const ResizeJob& job, bool cubic);

  RowSource* last_;
  std::optional<GrayRows> gray_;
  std::optional<LinearRows> linear_;
  std::optional<AlphaRows> premultiplied_;
  std::optional<ConvolvedAcross> across_;
  std::optional<ConvolvedDown> down_;
  std::optional<AlphaRows> unpremultiplied_;
};

}  // namespace scanpad
