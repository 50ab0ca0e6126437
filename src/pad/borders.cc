#include "pad/borders.h"

#include <algorithm>
#include <array>

#include "host/transfer.h"

namespace scanpad {
namespace {

constexpr std::array<uint8_t, 1> kZero{};
// A fill is copied from the L1 cache in pieces of this size.
constexpr size_t kRepeatedFillBytes = size_t{16} << 10;
// The host can only mirror one step at a time, so a border of many short steps is mirrored in a window.
constexpr size_t kMinStepsMirroredInWindow = 96;
constexpr size_t kMaxStepBytesMirroredInWindow = 512;

}  // namespace

Borders::Borders(Host& host, const PadConfig& config, const Destination& result)
    : host_(host), mode_(config.mode), fill_(config.fill), long_fill_(config.long_fill) {
  if (long_fill_ != nullptr || std::ranges::any_of(fill_, [](uint8_t byte) { return byte != 0; })) return;
  fill_ = kZero;
  if (result.holds == Destination::Holds::kZeros) zeroed_array_ = result.place.array;
}

void Borders::Write(const PaddedAxis& axis, ByteRef slab, Loop slabs) {
  if (mode_ == PadMode::kConstant) {
    Fill(slab, axis.before * axis.out_step, slabs);
    Fill(slab + (axis.before + axis.kept) * axis.out_step, axis.after * axis.out_step, slabs);
    return;
  }
  slabs.from = slabs.to;
  if (axis.before > 0) Extend(axis, slab, slabs, false);
  if (axis.after > 0) Extend(axis, slab, slabs, true);
}

void Borders::Fill(ByteRef to, size_t bytes, Loop runs) {
  if (bytes == 0 || (!to.in_wasm() && to.array == zeroed_array_)) return;
  runs.from = 0;
  if (long_fill_ != nullptr) {
    const size_t list_bytes = static_cast<size_t>(long_fill_->dims[0]) * SizeOf(long_fill_->type);
    return Transfer(host_, to, long_fill_->place, list_bytes, {bytes / list_bytes, Step(list_bytes), 0},
                    runs);
  }
  const std::span<const uint8_t> piece = RepeatedFill(bytes);
  const ByteRef from = ByteRef::At(piece.data());
  const size_t whole = bytes / piece.size();
  Transfer(host_, to, from, piece.size(), {whole, Step(piece.size()), 0}, runs);
  if (const size_t rest = bytes % piece.size(); rest > 0)
    Transfer(host_, to + (bytes - rest), from, rest, runs);
}

std::span<const uint8_t> Borders::RepeatedFill(size_t bytes) {
  const size_t wanted = std::min(bytes, kRepeatedFillBytes);
  if (fill_.size() >= wanted) return fill_;
  uint8_t* const window = host_.workspace().As<PadScratch>().fills.data();
  if (repeated_bytes_ + fill_.size() <= wanted) {
    Repeat(window, fill_.data(), fill_.size(), wanted / fill_.size());
    repeated_bytes_ = wanted - wanted % fill_.size();
  }
  return {window, std::min(bytes, repeated_bytes_)};
}

void Borders::Mirror(ByteRef to, ByteRef last, size_t step, size_t count, Loop slabs) {
  const bool by_host = count < kMinStepsMirroredInWindow || step > kMaxStepBytesMirroredInWindow ||
                       host_.BreakEvenRowBytes() == 0;
  if (to.in_wasm() || by_host)
    return Transfer(host_, to, last, step, {count, Step(step), Step(0 - step)}, slabs);
  // No mode that mirrors has a fill value, so the window PadScratch::fills is free.
  uint8_t* const original = host_.workspace().As<PadScratch>().fills.data();
  uint8_t* const mirrored = original + kWindowBytes / 2;
  const size_t max_steps = kWindowBytes / 2 / step;
  for (size_t slab = 0; slab < slabs.count; ++slab, to = to + slabs.to, last = last + slabs.from) {
    for (size_t done = 0; done < count; done += std::min(max_steps, count - done)) {
      const size_t bytes = std::min(max_steps, count - done) * step;
      host_.Copy(ByteRef::At(original), last + (step - done * step - bytes), bytes, {});
      CopyStrided(mirrored, original + bytes - step, step, {bytes / step, Step(step), Step(0 - step)});
      host_.Copy(to + done * step, ByteRef::At(mirrored), bytes, {});
    }
  }
}

// Every mode but constant makes the axis periodic. So once a mirror image (if any) completes the
// first period, the rest is copies of whole periods, which double in length.
void Borders::Extend(const PaddedAxis& axis, ByteRef slab, Loop slabs, bool forwards) {
  const size_t width = forwards ? axis.after : axis.before;
  const size_t step = axis.out_step;
  const PadMode mode = axis.kept == 1 ? PadMode::kEdge : mode_;
  // The lowest index of the `count` steps that come next, once `done` are written.
  const auto next = [&](size_t done, size_t count) {
    return forwards ? axis.before + axis.kept + done : axis.before - done - count;
  };

  // How many of the kept steps belong to the periodic pattern, and the length of its period.
  size_t periodic = axis.kept;
  size_t period = axis.kept;
  size_t done = 0;
  switch (mode) {
    case PadMode::kConstant: Unreachable();
    case PadMode::kWrap: break;
    case PadMode::kEdge: {
      periodic = period = 1;
      done = std::min(width, kMaxSingleEdgeSteps);
      const size_t edge = forwards ? axis.before + axis.kept - 1 : axis.before;
      Transfer(host_, slab + next(0, done) * step, slab + edge * step, step, {done, Step(step), 0}, slabs);
      break;
    }
    case PadMode::kReflect:
    case PadMode::kSymmetric: {
      const size_t skipped = mode == PadMode::kReflect ? 1 : 0;
      done = std::min(width, axis.kept - skipped);
      period = axis.kept + done - skipped;
      const size_t image =
          forwards ? axis.before + axis.kept - 1 - skipped : axis.before + done - 1 + skipped;
      Mirror(slab + next(0, done) * step, slab + image * step, step, done, slabs);
      break;
    }
  }

  while (done < width) {
    const size_t distance = (periodic + done) / period * period;
    const size_t count = std::min(distance, width - done);
    const size_t to = next(done, count);
    Transfer(host_, slab + to * step, slab + (forwards ? to - distance : to + distance) * step, count * step,
             slabs);
    done += count;
  }
}

}  // namespace scanpad
