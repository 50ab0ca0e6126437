#include "scan/offsets.h"

#include <algorithm>

#include "scan/scratch.h"

namespace scanpad {

Status CheckOffsets(Host& host, const Source& offsets, int64_t length) {
  if (!Has(types::kInts, offsets.type) || offsets.dims.size() != 1) {
    return InvalidArgument("offsets is {} {}, and must be a list of integers", offsets.type, offsets.dims);
  }
  OffsetReader reader(host, offsets);
  auto batch = reader.Read();
  if (batch.empty()) return InvalidArgument("offsets is empty, and must start at 0");
  if (batch[0] != 0) {
    return InvalidArgument(
        "offsets starts at {}, and must start at 0; if these are the valueOffsets of a sliced Arrow List, "
        "slice its values from there, and subtract that from each offset",
        batch[0]);
  }
  int64_t last = 0;
  for (size_t first = 0; !batch.empty(); first += batch.size(), batch = reader.Read()) {
    const auto fall = batch[0] < last ? batch.begin() : std::ranges::is_sorted_until(batch);
    if (fall != batch.end()) {
      const char* const advice =
          *fall == 0 ? "; the valueOffsets of an Arrow List end in unused zeros, so take the first length + 1"
                     : "";
      return InvalidArgument("offsets[{}] is {} after {}, and offsets must never decrease{}",
                             first + static_cast<size_t>(fall - batch.begin()), *fall,
                             fall == batch.begin() ? last : fall[-1], advice);
    }
    last = batch.back();
  }
  if (last == length) return {};
  return InvalidArgument("offsets ends at {}, and must end at the length of the axis, {}", last, length);
}

std::span<const int64_t> OffsetReader::Read() {
  const size_t count = std::min(ScanScratch::kOffsetsAtOnce, static_cast<size_t>(offsets_.dims[0]) - read_);
  if (count == 0) return {};
  auto& room = host_.workspace().As<ScanScratch>().offsets;
  const uint8_t* const batch = LoadElements(host_, offsets_, read_, count, DType::kInt64, room.data());
  read_ += count;
  return {reinterpret_cast<const int64_t*>(batch), count};
}

size_t OffsetReader::NextSegments(size_t max_rows, uint32_t* cuts) {
  const uint32_t first_row = rows_taken_;
  uint32_t* last = cuts;
  uint32_t rows = *last = 0;
  for (bool full = false; !full;) {
    if (pending_.empty()) pending_ = Read();
    auto next = pending_.begin();
    const auto end = pending_.end();
    for (; next != end; ++next) {
      const uint32_t cut = static_cast<uint32_t>(*next) - first_row;
      if (cut > max_rows && rows > 0) break;
      // Without a branch, since empty segments may come at random.
      last[1] = cut;
      last += cut != rows ? 1 : 0;
      rows = cut;
    }
    full = next != end || pending_.empty();
    pending_ = {next, end};
  }
  rows_taken_ += rows;
  return static_cast<size_t>(last - cuts);
}

}  // namespace scanpad
