#include "image/resizer.h"

#include "image/kernels/colour.h"

namespace scanpad {

Resizer::Resizer(RowSource& picture, const ResizeJob& job) : last_(&picture) {
  const bool resizes = job.from != job.to;
  if (job.channels == 1 && picture.pixel_bytes() > 1)
    last_ = &gray_.emplace(*last_, job.blue_first, !resizes);
  if (!resizes) return;
  using enum ConvolvedAxis::Shape;
  using enum ConvolvedAxis::Rounding;
  switch (job.filter) {
    case ResizeFilter::kPillowBilinear: AddConvolvedPasses(job, kTriangle, kPillow); break;
    case ResizeFilter::kPillowBicubic: AddConvolvedPasses(job, kCubic, kPillow); break;
    case ResizeFilter::kOpenCvLinear: AddOpenCvPass(job); break;
    case ResizeFilter::kTorchBilinear: AddConvolvedPasses(job, kTriangle, kTorch); break;
    case ResizeFilter::kTorchBicubic: AddConvolvedPasses(job, kCubic, kTorch); break;
    case ResizeFilter::kPillowNearest: AddNearestPass(job, NearestAxis::Rule::kPillow); break;
    case ResizeFilter::kOpenCvNearest: AddNearestPass(job, NearestAxis::Rule::kOpenCv); break;
  }
}

void Resizer::AddNearestPass(const ResizeJob& job, NearestAxis::Rule rule) {
  last_ = &nearest_.emplace(*last_, NearestAxis(job.from.width, job.to.width, rule),
                            NearestAxis(job.from.height, job.to.height, rule));
}

void Resizer::AddOpenCvPass(const ResizeJob& job) {
  last_ = &linear_.emplace(*last_, LinearAxis(job.from.width, job.to.width, LinearAxis::Direction::kAcross),
                           LinearAxis(job.from.height, job.to.height, LinearAxis::Direction::kDown));
}

void Resizer::AddConvolvedPasses(const ResizeJob& job, ConvolvedAxis::Shape shape,
                                 ConvolvedAxis::Rounding rounding) {
  const ConvolvedAxis rows(job.from.height, job.to.height, shape, rounding);
  const ConvolvedAxis columns(job.from.width, job.to.width, shape, rounding);
  const bool is_pillow = rounding == ConvolvedAxis::Rounding::kPillow;
  // Each pass rounds to bytes, so their order matters. Across comes first, unless Pillow is shortening a
  // picture that is over 100 times as tall as it is wide.
  const bool down_first =
      is_pillow && job.from.height > 100 * job.from.width && job.to.height < job.from.height;
  // To torch, alpha is a channel like any other.
  const bool weighs_by_alpha = is_pillow && job.channels == 4;

  if (weighs_by_alpha) last_ = &premultiplied_.emplace(*last_, Premultiply);
  if (down_first) last_ = &down_.emplace(*last_, rows);
  if (job.from.width != job.to.width) last_ = &across_.emplace(*last_, columns, job.channels);
  if (!down_first && job.from.height != job.to.height) last_ = &down_.emplace(*last_, rows);
  if (weighs_by_alpha) last_ = &unpremultiplied_.emplace(*last_, Unpremultiply);
}

}  // namespace scanpad
