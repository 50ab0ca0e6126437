#include "image/resizer.h"

#include "image/kernels/colour.h"

namespace scanpad {

Resizer::Resizer(StoredRows& picture, const ResizeJob& job) : last_(&picture) {
  const bool resizes = job.from != job.to;
  if (job.channels == 1 && picture.pixel_bytes() > 1) last_ = &gray_.emplace(*last_, !resizes);
  if (!resizes) return;
  switch (job.filter) {
    case ResizeFilter::kPillowBilinear: AddPillowPasses(job, /*cubic=*/false); break;
    case ResizeFilter::kPillowBicubic: AddPillowPasses(job, /*cubic=*/true); break;
    case ResizeFilter::kOpenCvLinear: AddOpenCvPass(job); break;
  }
}

void Resizer::AddOpenCvPass(const ResizeJob& job) {
  last_ = &linear_.emplace(*last_, LinearAxis(job.from.width, job.to.width, LinearAxis::Direction::kAcross),
                           LinearAxis(job.from.height, job.to.height, LinearAxis::Direction::kDown));
}

void Resizer::AddPillowPasses(const ResizeJob& job, bool cubic) {
  const ConvolvedAxis rows(job.from.height, job.to.height, cubic);
  const ConvolvedAxis columns(job.from.width, job.to.width, cubic);
  // Each pass rounds to bytes, so their order matters. Pillow goes across first, unless it is shortening a
  // picture that is over 100 times as tall as it is wide.
  const bool down_first = job.from.height > 100 * job.from.width && job.to.height < job.from.height;

  if (job.channels == 4) last_ = &premultiplied_.emplace(*last_, Premultiply);
  if (down_first) last_ = &down_.emplace(*last_, rows);
  if (job.from.width != job.to.width) last_ = &across_.emplace(*last_, columns, job.channels);
  if (!down_first && job.from.height != job.to.height) last_ = &down_.emplace(*last_, rows);
  if (job.channels == 4) last_ = &unpremultiplied_.emplace(*last_, Unpremultiply);
}

}  // namespace scanpad
