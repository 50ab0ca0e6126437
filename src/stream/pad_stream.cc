// The kept part is copied into place, and then each axis's borders are written from the result
// itself, innermost first. Only the width of an element matters.
#include "stream/pad_stream.h"

#include <numeric>
#include <utility>

#include "stream/pad_borders.h"
#include "stream/pad_shuffle.h"
#include "stream/transfer.h"

namespace scanpad {
namespace {

// A band of rows should still be in the first cache when its borders are written.
constexpr size_t kBandBytes = size_t{16} << 10;

// A band that the host copies costs it a few calls, which this many rows repay.
constexpr size_t kLeastStraightRows = 128;
// Rows up to this long are padded sooner by shuffles than by a copy and two borders.
constexpr size_t kLongestShuffledRow = 64;
// Learning a shuffle takes about as long as padding this many pieces without it.
constexpr size_t kPiecesToRepayLearning = 48;

// Whether the host should copy each row itself, and write its borders, with no window in between.
bool GoesStraight(const Host& host, const PaddedAxis& row, size_t row_bytes, bool to_in_wasm,
                  bool from_in_wasm) {
  // The host moves a border's bytes a word at a time, each in the time of this much more row, until a
  // border is long enough to be a copy of its own.
  constexpr uint64_t kWordAsRowBytes = 24;
  const uint64_t copy_cost = host.BreakEvenRowBytes();
  const auto border_cost = [&](uint64_t width) {
    return std::min(width * ((row.out_step + 3) / 4) * kWordAsRowBytes, 2 * copy_cost);
  };
  // With one end in our memory, a window adds only one pass.
  if (to_in_wasm) return row_bytes >= 2 * copy_cost;
  return row_bytes >= (copy_cost + border_cost(row.before) + border_cost(row.after)) * (from_in_wasm ? 2 : 1);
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
    Simplify(config, from);
    all_in_wasm_ = from.place.in_wasm() && to.in_wasm();
    staged_ = axis_count_ > 1 && !all_in_wasm_ &&
              !GoesStraight(host_, axes_[0], std::max(axes_[1].in_step, axes_[1].out_step), to.in_wasm(),
                            from.place.in_wasm());
    if (axis_count_ > 1 && (staged_ || all_in_wasm_)) LearnShuffle();
    Walk(&axes_[axis_count_ - 1], from.place, to);
  }

 private:
  // Lists the axes from the innermost out. Untouched ones merge with each other, or at the inner end
  // into the element. The outermost is always untouched, so that a small tensor is one band.
  void Simplify(const PadConfig& config, const Source& from) {
    size_t in_step = SizeOf(from.type);
    size_t out_step = in_step;
    bool merging = false;
    for (size_t axis = from.dims.size(); axis-- > 0;) {
      const auto [before, after] = config.amounts[axis];
      const auto length = static_cast<size_t>(from.dims[axis]);
      const bool untouched = before == 0 && after == 0;
      const auto padded = PaddedAxis::Of(config.amounts[axis], from.dims[axis], in_step, out_step);
      if (untouched && merging) {
        axes_[axis_count_ - 1].kept *= length;
      } else if (!untouched || axis_count_ > 0) {
        axes_[axis_count_++] = padded;
        merging = untouched;
      }
      in_step *= length;
      out_step *= padded.before + padded.kept + padded.after;
    }
    if (!merging) axes_[axis_count_++] = {0, 0, 1, 0, in_step, out_step};
  }

  [[nodiscard]] bool IsRow(const PaddedAxis* axis) const { return axis == axes_.data(); }

  // Writes one slab of `axis`, as bands of the slabs inside it once those are small enough.
  void Walk(const PaddedAxis* axis, ByteRef from, ByteRef to) {
    if (IsRow(axis)) return WriteSlabs(axis, from, to, {});
    from = from + axis->cropped * axis->in_step;
    const ByteRef kept = to + axis->before * axis->out_step;
    const size_t largest_step = std::max(axis->in_step, axis->out_step);
    size_t band = (all_in_wasm_ ? kBandBytes : kWindowBytes) / largest_step;
    if (!all_in_wasm_ && !staged_ && IsRow(axis - 1)) band = std::max(band, kLeastStraightRows);
    for (size_t done = 0; done < axis->kept;) {
      const size_t count = std::clamp<size_t>(band, 1, axis->kept - done);
      const ByteRef band_from = from + done * axis->in_step;
      const ByteRef band_to = kept + done * axis->out_step;
      if (band == 0) {
        Walk(axis - 1, band_from, band_to);
      } else if (staged_) {
        WriteStaged(axis, band_from, band_to, count);
      } else {
        WriteSteps(axis, band_from, band_to, count, {});
      }
      done += count;
    }
    borders_.Write(*axis, to, {});
  }

  // Chooses the piece: some slabs, side by side, of the outermost axis whose slabs are small enough.
  void LearnShuffle() {
    const PaddedAxis* parent = &axes_[1];
    const PaddedAxis* const outermost = &axes_[axis_count_ - 1];
    const auto larger_step = [](const PaddedAxis* axis) { return std::max(axis->in_step, axis->out_step); };
    if (parent->out_step > kLongestShuffledRow || larger_step(parent) > Shuffle::kMostBytes) return;
    // Small planes would be long pieces, which are slower than copying rows of a vector or more.
    if (parent->in_step > BytePattern::kBytes && parent->kept < kPiecesToRepayLearning) return;
    // The smallest piece that leaves a long loop is the quickest to learn and to run.
    while (parent != outermost && parent->kept < kPiecesToRepayLearning &&
           larger_step(parent + 1) <= Shuffle::kMostBytes) {
      ++parent;
    }
    // If it can, the piece fills whole vectors.
    constexpr size_t kVector = BytePattern::kBytes;
    const size_t filling = kVector / std::gcd(parent->out_step, kVector);
    size_t slabs = filling;
    while (slabs * std::min(parent->in_step, parent->out_step) < kVector) slabs += filling;
    slabs = std::min({slabs, parent->kept, Shuffle::kMostBytes / larger_step(parent)});
    const size_t result_bytes = slabs * parent->out_step;
    if (slabs * std::min(parent->in_step, parent->out_step) < kVector) return;
    if (outermost->kept * outermost->out_step < kPiecesToRepayLearning * result_bytes) return;

    const auto pad = [&](const uint8_t* input, uint8_t* result) {
      WriteSlabs(parent - 1, ByteRef::At(input), ByteRef::At(result),
                 {slabs, Step(parent->out_step), Step(parent->in_step)});
    };
    if (!shuffle_.Learn(slabs * parent->in_step, result_bytes, pad)) return;
    shuffled_ = parent;
    piece_slabs_ = slabs;
  }

  // Writes `count` kept steps of `axis`, for each step of `repeats`. Of those two loops the longer is
  // handed down, so that the copy kernel gets long loops even when every padded axis is short.
  void WriteSteps(const PaddedAxis* axis, ByteRef from, ByteRef to, size_t count, Loop repeats) {
    if (axis == shuffled_ && count >= piece_slabs_) {
      const Loop pieces{count / piece_slabs_, Step(piece_slabs_ * axis->out_step),
                        Step(piece_slabs_ * axis->in_step)};
      shuffle_.Run(to.pointer(), from.pointer(), pieces, repeats);
      // What is left over is part of one more piece, which overlaps the last.
      const size_t last = count - piece_slabs_;
      if (count % piece_slabs_ == 0) return;
      return shuffle_.Run(to.pointer() + last * axis->out_step, from.pointer() + last * axis->in_step, {},
                          repeats);
    }
    Loop longer{count, Step(axis->out_step), Step(axis->in_step)};
    Loop shorter = repeats;
    if (shorter.count > longer.count) std::swap(shorter, longer);
    for (size_t i = 0; i < shorter.count; ++i)
      WriteSlabs(axis - 1, from + i * shorter.from, to + i * shorter.to, longer);
  }

  // WriteSteps with a window standing in for each end that is the host's.
  void WriteStaged(const PaddedAxis* axis, ByteRef from, ByteRef to, size_t count) {
    auto& scratch = host_.workspace().As<PadScratch>();
    const ByteRef near_from = from.in_wasm() ? from : ByteRef::At(scratch.input.data());
    const ByteRef near_to = to.in_wasm() ? to : ByteRef::At(scratch.result.data());
    if (!from.in_wasm()) host_.Copy(near_from, from, count * axis->in_step, {});
    // A band of planes would be too few of them for a long loop.
    const size_t band = std::max<size_t>(kBandBytes / std::max(axis->in_step, axis->out_step), 1);
    const size_t most = IsRow(axis - 1) ? band : count;
    for (size_t done = 0; done < count; done += most) {
      WriteSteps(axis, near_from + done * axis->in_step, near_to + done * axis->out_step,
                 std::min(most, count - done), {});
    }
    if (!to.in_wasm()) host_.Copy(to, near_to, count * axis->out_step, {});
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
  // Whether bands that fit a window go through one.
  bool staged_ = false;
  // The axis, if any, whose kept steps `shuffle_` writes, `piece_slabs_` at a time.
  const PaddedAxis* shuffled_ = nullptr;
  size_t piece_slabs_ = 0;
  Shuffle shuffle_;
};

}  // namespace

void StreamPad(Host& host, const PadConfig& config, const Source& from, DimsView result_dims,
               const Destination& to) {
  PadStream(host, config, to).Run(config, from, result_dims, to.place);
}

}  // namespace scanpad
