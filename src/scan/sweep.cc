#include "scan/sweep.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "kernels/convert.h"
#include "scan/kernels/integral.h"

namespace scanpad {

ScanAxis::ScanAxis(DimsView dims, int64_t axis)
    : length(static_cast<size_t>(dims[static_cast<size_t>(axis)])),
      inner(static_cast<size_t>(CountOf(dims.subspan(static_cast<size_t>(axis) + 1)))) {}

ScanSweep::ScanSweep(Host& host, const ScanConfig& config, std::span<const int64_t> axes, const Source& from,
                     DimsView dims, ByteRef to)
    : host_(host),
      scratch_(host.workspace().As<ScanScratch>()),
      config_(config),
      axes_(axes),
      from_(from),
      dims_(dims),
      to_(to),
      outermost_index_(std::ranges::min(axes)),
      outermost_(dims, outermost_index_),
      kind_{.accumulator = WideTypeOf(config.type),
            .exclusive = config.exclusive || config.include_initial,
            .reverse = config.reverse,
            .sequential = config.sequential,
            .skip_nan = config.skip_nan && Has(types::kFloats, config.type)},
      wide_bytes_(SizeOf(kind_.accumulator)) {
  if (config.axes.size() == 2 && axes.size() == 2 && from.type == DType::kUint8) {
    constexpr size_t kMinIntegralRowLength = 32;
    const size_t row = ScanAxis(dims, std::max(axes[0], axes[1])).length;
    integrates_ = config.operation->adds && SameBits(config.type, DType::kUint32) && !config.exclusive &&
                  !config.reverse && row == outermost_.inner && row >= kMinIntegralRowLength;
  }
  // Only the first sweep reads the input. An integral image has its extra row and column in front.
  if (config.include_initial && axes.data() == config.axes.data()) {
    spread_.emplace(dims, config.axes, config.reverse || integrates_);
  }
  ChooseSeed();
}

bool ScanSweep::needs_no_window() const {
  return from_.place.in_wasm() && to_.in_wasm() && from_.type == kind_.accumulator &&
         config_.type == kind_.accumulator && !spread_ && !config_.skip_nan && axes_.size() == 1;
}

void ScanSweep::ChooseSeed() {
  if (config_.initial != nullptr) {
    seed_each_ = CountOf(config_.initial->dims) > 1;
    std::memmove(&seed_, LoadElements(host_, *config_.initial, 0, 1, kind_.accumulator, &seed_), wide_bytes_);
  } else if (config_.operation->adds && config_.sequential && Has(types::kFloats, config_.type)) {
    // The seed is -0, since +0 would turn a first element of -0 into +0. The first result of an exclusive sum
    // must still be +0.
    seed_ = uint64_t{1} << (8 * wide_bytes_ - 1);
    if (kind_.exclusive) first_result_ = 0;
  } else if (kind_.skip_nan && config_.operation->skips_nan) {
    seed_ = NanBits(kind_.accumulator);
    if (kind_.exclusive) first_result_ = config_.operation->identity(config_.type);
  } else {
    seed_ = config_.operation->identity(config_.type);
  }
}

void ScanSweep::Process(const SweepTile& tile) {
  const DType wide = kind_.accumulator;
  const size_t result_bytes = SizeOf(config_.type);
  const size_t count = tile.count();
  const ByteRef to = to_ + tile.offset * result_bytes;
  uint8_t* const work = to.in_wasm() && wide == config_.type ? to.pointer() : scratch_.work.data();
  // SumSegments is faster out of place, so the input gets a window of its own.
  uint8_t* const room = tile.cuts != nullptr ? scratch_.input.data() : work;
  const uint8_t* in = LoadTile(tile, room);

  const uint8_t* result = work;
  if (integrates_) {
    IntegrateBytes({.in = in,
                    .out = work,
                    .slabs = tile.slabs,
                    .rows = tile.rows,
                    .width = tile.width,
                    .carry = scratch_.carry.data(),
                    .done = tile.done},
                   config_.include_initial);
  } else {
    for (const int64_t& axis : axes_) {
      if (kind_.skip_nan && !config_.operation->skips_nan) {
        ReplaceNan(wide, in, room, count, config_.operation->identity(config_.type));
        in = room;
      }
      if (in == work && room != work) in = static_cast<uint8_t*>(std::memcpy(room, in, count * wide_bytes_));
      ScanAlong(axis, tile, in, work);
      in = work;
      if (wide == config_.type) continue;
      // float16 and bfloat16 are rounded after each axis, as they would be by one CumSum node for each axis.
      const bool is_last = &axis == &axes_.back();
      if (!is_last && !Has(types::kHalves, config_.type)) continue;
      uint8_t* const narrow = to.in_wasm() ? to.pointer() : scratch_.narrow.data();
      Convert(wide, config_.type, work, narrow, count);
      if (!is_last) Convert(config_.type, wide, narrow, work, count);
      result = narrow;
    }
  }
  if (!to.in_wasm()) host_.Copy(to, ByteRef::At(result), count * result_bytes, {});
}

// Returns the tile's input as accumulators. It is copied to the workspace unless the kernel can read it as
// is.
const uint8_t* ScanSweep::LoadTile(const SweepTile& tile, uint8_t* room) {
  const size_t end = tile.offset + tile.count();
  const size_t first = spread_ ? spread_->Locate(tile.offset).input_offset : tile.offset;
  const size_t count = (spread_ ? spread_->Locate(end).input_offset : end) - first;
  if (count == 0) return room;
  const uint8_t* const in =
      LoadElements(host_, from_, first, count, integrates_ ? from_.type : kind_.accumulator,
                   spread_ || integrates_ ? scratch_.input.data() : room);
  if (!spread_ || integrates_) return in;
  spread_->Copy(in, room, tile.offset, end, wide_bytes_);
  return room;
}

// NOLINTNEXTLINE(readability-non-const-parameter): the kernel writes it
void ScanSweep::ScanAlong(int64_t axis, const SweepTile& tile, const uint8_t* in, uint8_t* out) {
  ScanTile pass{.in = in,
                .out = out,
                .slabs = tile.slabs,
                .rows = tile.rows,
                .width = tile.width,
                .seed = &seed_,
                .carry = scratch_.carry.data(),
                .done = tile.done,
                .seed_each = seed_each_ && tile.done == 0,
                .cuts = tile.cuts};
  if (axis != outermost_index_) {
    const ScanAxis inside(dims_, axis);
    pass.slabs = tile.count() / inside.slab();
    pass.rows = inside.length;
    pass.width = inside.inner;
    pass.carry = scratch_.spare.data();
    pass.done = 0;
  }
  if (pass.seed_each) {
    const size_t first_scan =
        tile.offset / outermost_.slab() * outermost_.inner + tile.offset % outermost_.inner;
    pass.seed = LoadElements(host_, *config_.initial, first_scan, tile.slabs * tile.width, kind_.accumulator,
                             scratch_.spare.data());
  }
  // Many scans of one element each are the same as one row of many columns, which is faster.
  if (pass.rows == 1) pass.width *= std::exchange(pass.slabs, 1);
  config_.operation->scan(kind_, pass);
  if (first_result_ && pass.done == 0) WriteFirstRows(pass);
}

void ScanSweep::WriteFirstRows(const ScanTile& pass) const {
  const auto value = std::bit_cast<std::array<uint8_t, sizeof(uint64_t)>>(first_result_.value_or(0));
  const size_t row_bytes = pass.width * wide_bytes_;
  const auto write = [&](size_t first, size_t end, size_t slabs) {
    CopyStrided(static_cast<uint8_t*>(pass.out) + (kind_.reverse ? end - 1 : first) * row_bytes, value.data(),
                wide_bytes_, {pass.width, Step(wide_bytes_), 0}, {slabs, Step(pass.rows * row_bytes), 0});
  };
  if (pass.cuts == nullptr) return write(0, pass.rows, pass.slabs);
  for (size_t slab = 0; slab < pass.slabs; ++slab) write(pass.cuts[slab], pass.cuts[slab + 1], 1);
}

}  // namespace scanpad
