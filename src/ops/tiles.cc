#include "ops/tiles.h"

#include <algorithm>

#include "kernels/convert.h"
#include "kernels/copy.h"
#include "ops/strided_view.h"

namespace scanpad {

// Most broadcasts keep one block of adjacent axes: a bias, a mask, a scalar. Those are read where
// they are. Any other is expanded in full first.
Status TileReader::Open(const Tensor& input, DimsView result_dims, DType type) {
  elements_ = input.data();
  stored_type_ = input.type;
  type_ = type;
  result_count_ = static_cast<size_t>(CountOf(result_dims));
  size_t held_axes = 0;
  while (held_axes < input.rank() && input.dims[input.rank() - 1 - held_axes] == 1) ++held_axes;
  const DimsView kept = DimsView(input.dims).first(input.rank() - held_axes);
  const DimsView matching = result_dims.subspan(result_dims.size() - input.rank(), kept.size());
  const auto first_kept = std::ranges::find_if(kept, [](int64_t dim) { return dim != 1; }) - kept.begin();
  hold_ = kept.empty() ? 1 : static_cast<size_t>(CountOf(result_dims.last(held_axes)));
  period_ = input.count() * hold_;

  if (!std::equal(kept.begin() + first_kept, kept.end(), matching.begin() + first_kept)) {
    SCANPAD_TRY(Buffer::Allocate(uint64_t{result_count_} * SizeOf(stored_type_), expanded_));
    StridedView::Broadcast(input, result_dims).CopyTo(expanded_.data(), result_dims);
    elements_ = expanded_.data();
    period_ = result_count_;
    hold_ = 1;
  } else if (period_ == 1) {
    Convert(stored_type_, type_, elements_, broadcast_.bytes.data(), 1);
    Repeat(converted_.bytes.data(), broadcast_.bytes.data(), SizeOf(type_),
           std::min(kTileElements, result_count_));
  }
  return {};
}

const uint8_t* TileReader::Read(size_t offset, size_t count) {
  if (period_ == 1) return converted_.bytes.data();
  const size_t size = SizeOf(stored_type_);
  size_t at = offset % period_;
  const uint8_t* tile = elements_ + at * size;
  if (hold_ > 1 || at + count > period_) {
    tile = broadcast_.bytes.data();
    for (size_t done = 0; done < count;) {
      uint8_t* const to = broadcast_.bytes.data() + done * size;
      const uint8_t* const from = elements_ + at / hold_ * size;
      size_t run = std::min(count - done, period_ - at);
      if (done >= period_) {
        // A whole period is in the tile already.
        run = std::min(count - done, done - done % period_);
        CopyStrided(to, tile + done % period_ * size, run * size);
      } else if (hold_ == 1) {
        CopyStrided(to, from, run * size);
      } else {
        const size_t whole = at % hold_ == 0 ? std::max<size_t>(run / hold_, 1) : 1;
        const size_t each = std::min(run, hold_ - at % hold_);
        CopyStrided(to, from, size, {each, Step(size), 0}, {whole, Step(each * size), Step(size)});
        run = whole * each;
      }
      done += run;
      at = (at + run) % period_;
    }
  }
  if (SameBits(stored_type_, type_)) return tile;
  Convert(stored_type_, type_, tile, converted_.bytes.data(), count);
  return converted_.bytes.data();
}

uint8_t* TileWriter::Room(size_t offset) {
  return type_ == result_.type ? result_.data() + offset * SizeOf(type_) : room_.bytes.data();
}

void TileWriter::Commit(size_t offset, size_t count) {
  if (type_ == result_.type) return;
  Convert(type_, result_.type, room_.bytes.data(), result_.data() + offset * SizeOf(result_.type), count);
}

}  // namespace scanpad
