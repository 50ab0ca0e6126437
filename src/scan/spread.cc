#include "scan/spread.h"

#include <algorithm>
#include <bit>

#include "kernels/copy.h"

namespace scanpad {

Spread::Spread(DimsView long_dims, std::span<const int64_t> axes, bool reverse)
    : dims_(long_dims), reverse_(reverse) {
  for (const int64_t axis : axes) extended_ |= uint64_t{1} << axis;
  const size_t after_innermost = std::bit_width(extended_);
  const size_t after_next = std::bit_width(extended_ - std::bit_floor(extended_));
  step_ = static_cast<size_t>(CountOf(dims_.subspan(after_innermost)));
  period_ = step_ * static_cast<size_t>(dims_[after_innermost - 1]);
  group_ = static_cast<size_t>(CountOf(dims_.subspan(after_next)));
  constexpr size_t kSmallGroup = 256;
  if (group_ < kSmallGroup) Tabulate();
}

void Spread::Tabulate() {
  table_[0] = 0;
  size_t axis = dims_.size();
  for (; axis > 0 && static_cast<size_t>(dims_[axis - 1]) <= kMaxCellElements / cell_; --axis) {
    const auto length = static_cast<size_t>(dims_[axis - 1]);
    const size_t extra = extended_ >> (axis - 1) & 1;
    for (size_t index = 1; index < length; ++index) {
      // An extra element repeats the first of the input.
      const size_t source = reverse_ ? index - extra : index < length - extra ? index : 0;
      for (size_t i = 0; i < cell_; ++i)
        table_[index * cell_ + i] = table_[i] + static_cast<uint32_t>(source * cell_input_);
    }
    cell_ *= length;
    cell_input_ *= length - extra;
  }
  const size_t after_outside = std::bit_width(extended_ & ((uint64_t{1} << axis) - 1));
  cell_group_ = static_cast<size_t>(CountOf(dims_.subspan(after_outside)));
}

Spread::Location Spread::Locate(size_t offset) const {
  Location location{0, true};
  size_t input_step = 1;
  for (size_t axis = dims_.size(); axis-- > 0;) {
    const auto length = static_cast<size_t>(dims_[axis]);
    const bool longer = (extended_ >> axis & 1) != 0;
    size_t index = offset % length;
    offset /= length;
    if (longer && index == (reverse_ ? 0 : length - 1)) {
      location = {0, false};
    } else if (longer && reverse_) {
      --index;
    }
    location.input_offset += index * input_step;
    input_step *= longer ? length - 1 : length;
  }
  location.input_offset += offset * input_step;
  return location;
}

void Spread::Copy(const uint8_t* in, uint8_t* out, size_t begin, size_t end, size_t element_bytes) const {
  size_t at = begin;
  if (cell_ > 1) {
    at += std::min((cell_ - begin % cell_) % cell_, end - begin);
    in = CopyRuns(in, out, begin, at, element_bytes);
    while (end - at >= cell_) {
      const size_t cells = std::min(end - at, cell_group_ - at % cell_group_) / cell_;
      // Cells that lie in an extra step of an outer axis have no input. A cell's first element (in reverse,
      // its last) tells which kind it is.
      if (Locate(reverse_ ? at + cell_ - 1 : at).real) {
        GatherRuns(out + (at - begin) * element_bytes, in, element_bytes, table_.data(), cell_,
                   {cells, Step(cell_ * element_bytes), Step(cell_input_ * element_bytes)});
        in += cells * cell_input_ * element_bytes;
      }
      at += cells * cell_;
    }
  }
  CopyRuns(in, out + (at - begin) * element_bytes, at, end, element_bytes);
}

const uint8_t* Spread::CopyRuns(const uint8_t* in, uint8_t* out, size_t begin, size_t end,
                                size_t element_bytes) const {
  const size_t run = period_ - step_;
  const size_t run_start = reverse_ ? step_ : 0;
  for (size_t at = begin; at < end;) {
    const size_t period_start = at - at % period_;
    // Either whole periods that are alike, or the part of one period that is in range.
    const size_t whole = at == period_start ? std::min(end - at, group_ - at % group_) / period_ : 0;
    const size_t periods = std::max<size_t>(whole, 1);
    const size_t first = std::max(at, period_start + run_start);
    const size_t last = std::min(end, period_start + run_start + run);
    if (first < last && Locate(first).real) {
      CopyStrided(out + (first - begin) * element_bytes, in, (last - first) * element_bytes,
                  {periods, Step(period_ * element_bytes), Step(run * element_bytes)});
      in += periods * (last - first) * element_bytes;
    }
    at = period_start + periods * period_;
  }
  return in;
}

}  // namespace scanpad
