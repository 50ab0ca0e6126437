// Pads in two steps. The elements that cropping keeps are copied to their place in the result. Then the
// borders of each axis, innermost first, are copied from the result itself or from the fill value. Only the
// size of an element matters, not its type.
//
// A slab of an axis is that whole axis with all the axes after it: padding [2, 5, 3] on its last two axes
// writes 2 slabs of axis 1, each of which holds 5 slabs of axis 2. A row is a slab of the innermost padded
// axis. A band is a run of neighbouring slabs that are written together.
#include "pad/stream.h"

#include <numeric>
#include <utility>

#include "host/transfer.h"
#include "pad/borders.h"
#include "pad/shuffle.h"

namespace scanpad {
namespace {

// The size of a band in wasm memory. It should still be in the L1 cache when its borders are written.
constexpr size_t kBandBytes = size_t{16} << 10;

// Unless the input and the result are both in wasm memory, a band has at least this many rows, to repay the
// fixed cost of its copies.
constexpr size_t kMinBandRows = 128;
// Rows of up to this many bytes are padded faster by byte shuffles than by a copy and two borders.
constexpr size_t kMaxShuffledRowBytes = 64;
// Shuffle::Build takes about as long as padding this many blocks without a shuffle.
constexpr size_t kMinShuffledBlocks = 48;

// What it costs the host to write one border of a row, in the unit of Host::BreakEvenRowBytes.
uint64_t HostBorderCost(const Host& host, PadMode mode, uint64_t steps, uint64_t step_bytes) {
  // The host moves a short run one word at a time, or one byte at a time if it is shorter than a word.
  constexpr uint64_t kCostOfMove = 64;
  const auto run_cost = [&](uint64_t bytes) {
    const uint64_t moves = bytes < 4 ? bytes : (bytes + 3) / 4;
    return std::min<uint64_t>(moves * kCostOfMove, host.BreakEvenRowBytes());
  };
  switch (mode) {
    case PadMode::kConstant:
    case PadMode::kWrap: return run_cost(steps * step_bytes);
    // Each step is a run of its own, until there are so many that Borders copies them in bulk.
    case PadMode::kEdge:
    case PadMode::kReflect:
    case PadMode::kSymmetric:
      return std::min<uint64_t>(steps, Borders::kMaxSingleEdgeSteps) * run_cost(step_bytes);
  }
  Unreachable();
}

// Whether the host should copy each row itself, and write its borders, with no window in between.
bool HostShouldCopyRows(const Host& host, PadMode mode, const PaddedAxis& row, size_t row_bytes, ByteRef to,
                        ByteRef from) {
  uint64_t cost = host.BreakEvenRowBytes();
  if (!to.in_wasm()) {
    for (const size_t steps : {row.before, row.after})
      cost += HostBorderCost(host, mode, steps, row.out_step);
  }
  // If the input or the result is in wasm memory, a window adds one pass over the row instead of two.
  return row_bytes >= (to.in_wasm() || from.in_wasm() ? 2 * cost : cost);
}

class PadStream {
 public:
  PadStream(Host& host, const PadConfig& config, const Destination& to)
      : host_(host), borders_(host, config, to) {}

  void Run(const PadConfig& config, const Source& from, DimsView result_dims, ByteRef to) {
    for (size_t axis = 0; axis < from.dims.size(); ++axis) {
      if (config.amounts[axis].Kept(from.dims[axis]) > 0) continue;
      return borders_.Fill(to, static_cast<size_t>(CountOf(result_dims)) * SizeOf(from.type), {});
    }
    MergeAxes(config, from);
    all_in_wasm_ = from.place.in_wasm() && to.in_wasm();
    staged_ = axis_count_ > 1 && !all_in_wasm_ &&
              !HostShouldCopyRows(host_, config.mode, axes_[0], std::max(axes_[1].in_step, axes_[1].out_step),
                                  to, from.place);
    if (axis_count_ > 1 && (staged_ || all_in_wasm_)) PrepareShuffle();
    WriteInBands(&axes_[axis_count_ - 1], from.place, to);
  }

 private:
  // Fills `axes_`, innermost first. Neighbouring unpadded axes merge into one, and unpadded axes at the inner
  // end become part of the element: [N, C, H, W, 3] padded on H and W gives W, H and N * C. The last entry is
  // always an unpadded axis, of length 1 if need be, so that a small tensor is a single band.
  void MergeAxes(const PadConfig& config, const Source& from) {
    size_t in_step = SizeOf(from.type);
    size_t out_step = in_step;
    bool merging = false;
    for (size_t axis = from.dims.size(); axis-- > 0;) {
      const auto [before, after] = config.amounts[axis];
      const auto length = static_cast<size_t>(from.dims[axis]);
      const bool unpadded = before == 0 && after == 0;
      const auto padded = PaddedAxis::Of(config.amounts[axis], from.dims[axis], in_step, out_step);
      if (unpadded && merging) {
        axes_[axis_count_ - 1].kept *= length;
      } else if (!unpadded || axis_count_ > 0) {
        axes_[axis_count_++] = padded;
        merging = unpadded;
      }
      in_step *= length;
      out_step *= padded.before + padded.kept + padded.after;
    }
    if (!merging) axes_[axis_count_++] = {0, 0, 1, 0, in_step, out_step};
  }

  [[nodiscard]] bool IsRow(const PaddedAxis* axis) const { return axis == axes_.data(); }

  // Writes one slab of `axis`. Its steps are grouped into bands, unless a single step is larger than a band.
  void WriteInBands(const PaddedAxis* axis, ByteRef from, ByteRef to) {
    if (IsRow(axis)) return WriteSlabs(axis, from, to, {});
    from = from + axis->cropped * axis->in_step;
    const ByteRef kept = to + axis->before * axis->out_step;
    const size_t largest_step = std::max(axis->in_step, axis->out_step);
    size_t band = (all_in_wasm_ ? kBandBytes : kWindowBytes) / largest_step;
    if (!all_in_wasm_ && !staged_ && IsRow(axis - 1)) band = std::max(band, kMinBandRows);
    for (size_t done = 0; done < axis->kept;) {
      const size_t count = std::clamp<size_t>(band, 1, axis->kept - done);
      const ByteRef band_from = from + done * axis->in_step;
      const ByteRef band_to = kept + done * axis->out_step;
      if (band == 0) {
        WriteInBands(axis - 1, band_from, band_to);
      } else if (staged_) {
        WriteStaged(axis, band_from, band_to, count);
      } else {
        WriteSteps(axis, band_from, band_to, count, {});
      }
      done += count;
    }
    borders_.Write(*axis, to, {});
  }

  // Sets up `shuffle_` if the rows are short and many. Its block is a few neighbouring steps of `parent`,
  // which is the axis above the rows or one further out.
  void PrepareShuffle() {
    const PaddedAxis* parent = &axes_[1];
    const PaddedAxis* const outermost = &axes_[axis_count_ - 1];
    const auto larger_step = [](const PaddedAxis* axis) { return std::max(axis->in_step, axis->out_step); };
    if (parent->out_step > kMaxShuffledRowBytes || larger_step(parent) > Shuffle::kMaxBlockBytes) return;
    // With few rows, a block would be a whole plane. That is slower than copying rows longer than a vector.
    if (parent->in_step > BytePattern::kBytes && parent->kept < kMinShuffledBlocks) return;
    // Small blocks are the fastest to build and to run, so move outwards only until `parent` has many steps.
    while (parent != outermost && parent->kept < kMinShuffledBlocks &&
           larger_step(parent + 1) <= Shuffle::kMaxBlockBytes) {
      ++parent;
    }
    // Where possible, a block's result is a whole number of vectors: 4 rows of 12 bytes, for example.
    constexpr size_t kVector = BytePattern::kBytes;
    const size_t steps_for_whole_vectors = kVector / std::gcd(parent->out_step, kVector);
    // A block reads at least a vector. On the outermost axis it may read ahead into the steps that follow,
    // which leaves a few at the end of each band to the general code. On an inner axis, every slab would
    // leave such a remainder.
    const size_t steps_for_input = (kVector + parent->in_step - 1) / parent->in_step;
    size_t steps = steps_for_whole_vectors;
    while (parent != outermost && steps < steps_for_input) steps += steps_for_whole_vectors;
    const size_t max_steps = std::min(parent->kept, Shuffle::kMaxBlockBytes / larger_step(parent));
    steps = std::min(steps, max_steps);
    const size_t result_bytes = steps * parent->out_step;
    if (result_bytes < kVector || steps_for_input > max_steps) return;
    if (outermost->kept * outermost->out_step < kMinShuffledBlocks * result_bytes) return;

    const auto pad = [&](const uint8_t* input, uint8_t* result) {
      WriteSlabs(parent - 1, ByteRef::At(input), ByteRef::At(result),
                 {steps, Step(parent->out_step), Step(parent->in_step)});
    };
    block_steps_ = steps;
    read_steps_ = std::max(steps, steps_for_input);
    if (shuffle_.Build(read_steps_ * parent->in_step, result_bytes, pad)) shuffled_axis_ = parent;
  }

  // Writes `count` kept steps of `axis`, for each step of `repeats`. The shorter of those two loops runs here
  // and the longer goes to WriteSlabs, so the copy kernel gets long loops even if every padded axis is short.
  void WriteSteps(const PaddedAxis* axis, ByteRef from, ByteRef to, size_t count, Loop repeats) {
    if (axis == shuffled_axis_ && count >= read_steps_) {
      const Loop blocks{(count - read_steps_) / block_steps_ + 1, Step(block_steps_ * axis->out_step),
                        Step(block_steps_ * axis->in_step)};
      shuffle_.Run(to.pointer(), from.pointer(), blocks, repeats);
      const size_t done = blocks.count * block_steps_;
      if (done == count) return;
      if (read_steps_ > block_steps_)
        return WriteSteps(axis, from + done * axis->in_step, to + done * axis->out_step, count - done,
                          repeats);
      // The remaining steps are written by one more block, which overlaps the one before.
      const size_t last = count - block_steps_;
      return shuffle_.Run(to.pointer() + last * axis->out_step, from.pointer() + last * axis->in_step, {},
                          repeats);
    }
    Loop longer{count, Step(axis->out_step), Step(axis->in_step)};
    Loop shorter = repeats;
    if (shorter.count > longer.count) std::swap(shorter, longer);
    for (size_t i = 0; i < shorter.count; ++i)
      WriteSlabs(axis - 1, from + i * shorter.from, to + i * shorter.to, longer);
  }

  // WriteSteps through windows: an input or a result in a host's array is copied in or out as a whole band.
  void WriteStaged(const PaddedAxis* axis, ByteRef from, ByteRef to, size_t count) {
    auto& scratch = host_.workspace().As<PadScratch>();
    const ByteRef wasm_from = from.in_wasm() ? from : ByteRef::At(scratch.input.data());
    const ByteRef wasm_to = to.in_wasm() ? to : ByteRef::At(scratch.result.data());
    if (!from.in_wasm()) host_.Copy(wasm_from, from, count * axis->in_step, {});
    // Short rows are written kBandBytes at a time, so that they are still cached when their borders are
    // written. Steps that hold several rows are written all at once, since a band of so few would make short
    // loops. So are shuffled rows, which have no separate pass for their borders.
    const size_t band = std::max(kBandBytes / std::max(axis->in_step, axis->out_step), kMinBandRows);
    const size_t steps_per_pass = IsRow(axis - 1) && axis != shuffled_axis_ ? band : count;
    for (size_t done = 0; done < count; done += steps_per_pass) {
      WriteSteps(axis, wasm_from + done * axis->in_step, wasm_to + done * axis->out_step,
                 std::min(steps_per_pass, count - done), {});
    }
    if (!to.in_wasm()) host_.Copy(to, wasm_to, count * axis->out_step, {});
  }

  // Writes a slab of `axis` for each step of `slabs`.
  void WriteSlabs(const PaddedAxis* axis, ByteRef from, ByteRef to, Loop slabs) {
    const ByteRef kept_from = from + axis->cropped * axis->in_step;
    const ByteRef kept_to = to + axis->before * axis->out_step;
    if (IsRow(axis)) {
      Transfer(host_, kept_to, kept_from, axis->kept * axis->in_step, slabs);
    } else {
      WriteSteps(axis, kept_from, kept_to, axis->kept, slabs);
    }
    borders_.Write(*axis, to, slabs);
  }

  Host& host_;
  Borders borders_;
  std::array<PaddedAxis, kMaxRank + 1> axes_;
  size_t axis_count_ = 0;
  bool all_in_wasm_ = false;
  // Whether bands go through WriteStaged.
  bool staged_ = false;
  // Null, or the axis whose kept steps `shuffle_` writes, `block_steps_` at a time.
  const PaddedAxis* shuffled_axis_ = nullptr;
  size_t block_steps_ = 0;
  // How many steps of the input a block reads.
  size_t read_steps_ = 0;
  Shuffle shuffle_;
};

}  // namespace

void StreamPad(Host& host, const PadConfig& config, const Source& from, DimsView result_dims,
               const Destination& to) {
  PadStream(host, config, to).Run(config, from, result_dims, to.place);
}

}  // namespace scanpad
