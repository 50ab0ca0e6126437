// The kept part is copied into place, and then each axis's borders are written from the result
// itself, innermost first. Only the width of an element matters.
#include "stream/pad_stream.h"

#include <numeric>
#include <utility>

#include "stream/pad_borders.h"
#include "stream/transfer.h"

namespace scanpad {
namespace {

// A band of rows should still be in the first cache when its borders are written.
constexpr size_t kBandBytes = size_t{16} << 10;

// Whether the host should copy each row itself. That saves two passes through windows, but the host is
// slow to start a copy. Its costs are given as the length of row whose passes would take as long.
bool GoesStraight(const PaddedAxis& row, size_t row_bytes, PadMode mode, Place to) {
  constexpr uint64_t kRowCost = 7168;
  const auto border_cost = [&](uint64_t width) -> uint64_t {
    if (width == 0 || to.ours() || mode == PadMode::kConstant) return 0;
    const uint64_t copies = mode == PadMode::kWrap ? 1 : width;
    return copies * std::clamp<uint64_t>(16 * width / copies * row.out_step, 256, 2048);
  };
  return row_bytes >= kRowCost + border_cost(row.before) + border_cost(row.after);
}

class PadStream {
 public:
  PadStream(Host& host, const PadConfig& config, const Destination& to)
      : host_(host), borders_(host, config, to) {}

  void Run(const PadConfig& config, const Source& from, DimsView result_dims, Place to) {
    for (size_t axis = 0; axis < from.dims.size(); ++axis) {
      if (config.amounts[axis].Kept(from.dims[axis]) > 0) continue;
      return borders_.Fill(to, static_cast<size_t>(CountOf(result_dims)) * SizeOf(from.type), {});
    }
    Simplify(config, from);
    staged_ = axis_count_ > 1 && !config.straight && !(from.place.ours() && to.ours()) &&
              !GoesStraight(axes_[0], std::max(axes_[1].in_step, axes_[1].out_step), config.mode, to);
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
  void Walk(const PaddedAxis* axis, Place from, Place to) {
    if (IsRow(axis)) return WriteSlabs(axis, from, to, {});
    from = from + axis->cropped * axis->in_step;
    const Place kept = to + axis->before * axis->out_step;
    const size_t largest_step = std::max(axis->in_step, axis->out_step);
    const size_t band = (from.ours() && to.ours() ? kBandBytes : kWindowBytes) / largest_step;
    for (size_t done = 0; done < axis->kept;) {
      const size_t count = std::clamp<size_t>(band, 1, axis->kept - done);
      const Place band_from = from + done * axis->in_step;
      const Place band_to = kept + done * axis->out_step;
      const Loop slabs{count, Step(axis->out_step), Step(axis->in_step)};
      if (band == 0) {
        Walk(axis - 1, band_from, band_to);
      } else if (staged_) {
        WriteStaged(axis - 1, band_from, band_to, slabs);
      } else {
        WriteBand(axis - 1, band_from, band_to, slabs);
      }
      done += count;
    }
    borders_.Write(*axis, to, {});
  }

  // WriteSlabs for slabs that are side by side. Those that fit a vector go by one shuffle of bytes.
  void WriteBand(const PaddedAxis* axis, Place from, Place to, Loop slabs) {
    constexpr size_t kLeastShuffled = 64;
    const size_t in_bytes = axis[1].in_step;
    const size_t out_bytes = axis[1].out_step;
    const size_t together = BytePattern::kBytes / std::max(in_bytes, out_bytes);
    if (together > 0 && slabs.count >= kLeastShuffled && from.ours() && to.ours()) {
      if (std::exchange(patterned_, axis) != axis) LearnPattern(axis, {together, slabs.to, slabs.from});
      // The last slabs are left out, since a whole vector there would reach past the band.
      const size_t groups = (slabs.count - BytePattern::kBytes / std::min(in_bytes, out_bytes)) / together;
      Rearrange(to.pointer(), from.pointer(), pattern_,
                {groups, Step(together * out_bytes), Step(together * in_bytes)});
      from = from + groups * together * in_bytes;
      to = to + groups * together * out_bytes;
      slabs.count -= groups * together;
    }
    WriteSlabs(axis, from, to, slabs);
  }

  // Pads two probes that differ in every byte. Where the results agree is fill, and elsewhere the
  // first shows which byte was copied. So the shuffle needs no index rules of its own.
  void LearnPattern(const PaddedAxis* axis, Loop slabs) {
    std::array<uint8_t, BytePattern::kBytes> probe{};
    pattern_ = {};
    for (auto* const result : {&pattern_.sources, &pattern_.constants}) {
      std::iota(probe.begin(), probe.end(), result == &pattern_.sources ? 0 : BytePattern::kBytes);
      WriteSlabs(axis, Place::At(probe.data()), Place::At(result->data()), slabs);
    }
    for (size_t i = 0; i < BytePattern::kBytes; ++i) {
      if (pattern_.sources[i] == pattern_.constants[i]) {
        pattern_.sources[i] = BytePattern::kConstant;
      } else {
        pattern_.constants[i] = 0;
      }
    }
  }

  // WriteBand with a window standing in for each end that is the host's.
  void WriteStaged(const PaddedAxis* axis, Place from, Place to, Loop slabs) {
    auto& scratch = host_.workspace().As<PadScratch>();
    const Place near_from = from.ours() ? from : Place::At(scratch.input.data());
    const Place near_to = to.ours() ? to : Place::At(scratch.result.data());
    if (!from.ours()) host_.Copy(near_from, from, slabs.count * slabs.from, {});
    WriteBand(axis, near_from, near_to, slabs);
    if (!to.ours()) host_.Copy(to, near_to, slabs.count * slabs.to, {});
  }

  // Writes a slab of `axis` for each step of `slabs`. Of that loop and the axis's own, the longer is
  // handed down, so that the copy kernel gets long loops even when every padded axis is short.
  void WriteSlabs(const PaddedAxis* axis, Place from, Place to, Loop slabs) {
    const Place kept_from = from + axis->cropped * axis->in_step;
    const Place kept_to = to + axis->before * axis->out_step;
    if (IsRow(axis)) {
      Transfer(host_, kept_to, kept_from, axis->kept * axis->in_step, slabs);
    } else {
      Loop longer{axis->kept, Step(axis->out_step), Step(axis->in_step)};
      Loop shorter = slabs;
      if (shorter.count > longer.count) std::swap(shorter, longer);
      for (size_t i = 0; i < shorter.count; ++i) {
        WriteSlabs(axis - 1, kept_from + i * shorter.from, kept_to + i * shorter.to, longer);
      }
    }
    borders_.Write(*axis, to, slabs);
  }

  Host& host_;
  Borders borders_;
  std::array<PaddedAxis, kMaxRank + 1> axes_;
  size_t axis_count_ = 0;
  // Whether bands that fit a window go through one.
  bool staged_ = false;
  // The axis whose slabs `pattern_` writes.
  const PaddedAxis* patterned_ = nullptr;
  BytePattern pattern_;
};

}  // namespace

void StreamPad(Host& host, const PadConfig& config, const Source& from, DimsView result_dims,
               const Destination& to) {
  PadStream(host, config, to).Run(config, from, result_dims, to.place);
}

}  // namespace scanpad
