#include "stream/scan_stream.h"

#include <algorithm>
#include <optional>

#include "kernels/convert.h"
#include "kernels/scan.h"
#include "stream/spread.h"
#include "stream/transfer.h"

namespace scanpad {
namespace {

static_assert(kWindowBytes % (kStretch * sizeof(double)) == 0, "a tile must end on a stretch");

// One axis, seen as outer x length x inner.
struct Axis {
  size_t length;
  size_t inner;

  [[nodiscard]] size_t slab() const { return length * inner; }
};

// A contiguous part of the result, and its extent along the outermost scanned axis.
struct Tile {
  size_t offset;
  size_t slabs;
  size_t rows;
  size_t width;
  bool starts_scan;

  [[nodiscard]] size_t count() const { return slabs * rows * width; }
};

struct ScanScratch {
  // A tile of accumulators.
  Window work;
  // A tile of the input or the result, where its type is not the accumulator's.
  Window narrow;
  // The input of a tile that includes its initial values, before room is made for those.
  Window unspread;
  // Running values along the outermost scanned axis, and along any other.
  Window carry;
  Window inner_carry;
};

class ScanStream {
 public:
  ScanStream(Host& host, const ScanConfig& config, const Source& from, DimsView dims, Place to)
      : host_(host),
        scratch_(host.workspace().As<ScanScratch>()),
        config_(config),
        dims_(dims),
        from_type_(from.type),
        from_(from.place),
        to_(to),
        wide_(WideTypeOf(config.type)),
        wide_bytes_(SizeOf(wide_)),
        kind_{.accumulator = wide_,
              .exclusive = config.exclusive || config.include_initial,
              .reverse = config.reverse,
              .sequential = config.sequential} {
    if (config.include_initial) spread_.emplace(dims, config.axes, config.reverse);
    ChooseSeed();
  }

  void Run() {
    // Halves round after each axis, as two nodes would, so their axes cannot share a tile.
    const bool one_sweep = !Has(types::kHalves, config_.type) && LargestInnerSlab(config_.axes) <= capacity();
    if (one_sweep) return Sweep(config_.axes);
    for (size_t i = 0; i < config_.axes.size(); ++i) {
      Sweep(config_.axes.subspan(i, 1));
      from_ = to_;
      from_type_ = config_.type;
      spread_.reset();
    }
  }

 private:
  [[nodiscard]] size_t capacity() const { return kWindowBytes / wide_bytes_; }

  [[nodiscard]] Axis AxisAt(int64_t axis) const {
    const auto index = static_cast<size_t>(axis);
    return {static_cast<size_t>(dims_[index]), static_cast<size_t>(CountOf(dims_.subspan(index + 1)))};
  }

  // What a tile must hold whole, for all but the outermost of `axes` to be scanned inside it.
  [[nodiscard]] size_t LargestInnerSlab(std::span<const int64_t> axes) const {
    const int64_t outermost = std::ranges::min(axes);
    size_t largest = 1;
    for (const int64_t axis : axes) {
      if (axis != outermost) largest = std::max(largest, AxisAt(axis).slab());
    }
    return largest;
  }

  void ChooseSeed() {
    if (config_.initial != nullptr) {
      Convert(config_.type, wide_, config_.initial, &seed_, 1);
    } else if (config_.operation->adds && config_.sequential && Has(types::kFloats, wide_)) {
      // Only -0 leaves the first element as it is, but an exclusive sum must start with +0.
      seed_ = uint64_t{1} << (8 * wide_bytes_ - 1);
      clears_first_ = kind_.exclusive;
    } else {
      seed_ = config_.operation->identity(config_.type);
    }
  }

  // One pass over the tensor. Tiles follow the outermost axis, whose running values carry over.
  void Sweep(std::span<const int64_t> axes) {
    const Axis axis = AxisAt(std::ranges::min(axes));
    const auto outer = static_cast<size_t>(CountOf(dims_)) / axis.slab();
    if (axis.slab() <= capacity()) {
      const size_t most = capacity() / axis.slab();
      for (size_t slab = 0; slab < outer; slab += std::min(most, outer - slab)) {
        Process(axes, {slab * axis.slab(), std::min(most, outer - slab), axis.length, axis.inner, true});
      }
      return;
    }
    const size_t widest = std::min(axis.inner, capacity() - capacity() % LargestInnerSlab(axes));
    size_t most_rows = widest == axis.inner ? capacity() / widest : 1;
    const bool uses_no_window =
        from_.ours() && to_.ours() && from_type_ == wide_ && config_.type == wide_ && !spread_;
    if (uses_no_window && widest == axis.inner && widest > 1 && axes.size() == 1) most_rows = axis.length;
    for (size_t slab = 0; slab < outer; ++slab) {
      for (size_t column = 0; column < axis.inner; column += std::min(widest, axis.inner - column)) {
        for (size_t done = 0; done < axis.length;) {
          const size_t rows = std::min(most_rows, axis.length - done);
          const size_t row = config_.reverse ? axis.length - done - rows : done;
          const size_t offset = slab * axis.slab() + row * axis.inner + column;
          Process(axes, {offset, 1, rows, std::min(widest, axis.inner - column), done == 0});
          done += rows;
        }
      }
    }
  }

  void Process(std::span<const int64_t> axes, const Tile& tile) {
    const size_t result_bytes = SizeOf(config_.type);
    const Place to = to_ + tile.offset * result_bytes;
    uint8_t* const work = to.ours() && wide_ == config_.type ? to.pointer() : scratch_.work.data();
    const uint8_t* in = LoadTile(tile, work);

    const int64_t outermost = std::ranges::min(axes);
    for (const int64_t index : axes) {
      ScanTile pass{in,
                    work,
                    tile.slabs,
                    tile.rows,
                    tile.width,
                    tile.starts_scan ? &seed_ : nullptr,
                    scratch_.carry.data()};
      if (index != outermost) {
        const Axis axis = AxisAt(index);
        pass = {in,         work,   tile.count() / axis.slab(), axis.length,
                axis.inner, &seed_, scratch_.inner_carry.data()};
      }
      // A strip that is one column wide is still part of a wider scan, which goes in order.
      ScanKind kind = kind_;
      kind.sequential = kind.sequential || (pass.width == 1 && AxisAt(index).inner > 1);
      config_.operation->scan(kind, pass);
      if (clears_first_ && pass.seed != nullptr) ClearFirstRows(pass);
      in = work;
    }

    if (wide_ != config_.type) {
      uint8_t* const narrow = to.ours() ? to.pointer() : scratch_.narrow.data();
      Convert(wide_, config_.type, work, narrow, tile.count());
      in = narrow;
    }
    if (!to.ours()) host_.Copy(to, Place::At(in), tile.count() * result_bytes, {});
  }

  void ClearFirstRows(const ScanTile& pass) const {
    constexpr std::array<uint8_t, sizeof(double)> kZero{};
    const size_t row_bytes = pass.width * wide_bytes_;
    CopyStrided(static_cast<uint8_t*>(pass.out) + (config_.reverse ? (pass.rows - 1) * row_bytes : 0),
                kZero.data(), wide_bytes_, {pass.width, Step(wide_bytes_), 0},
                {pass.slabs, Step(pass.rows * row_bytes), 0});
  }

  // The tile's input as accumulators: where it lies if that will do, and otherwise in `room`.
  const uint8_t* LoadTile(const Tile& tile, uint8_t* room) {
    if (!spread_) return Load(tile.offset, tile.count(), room);
    const size_t end = tile.offset + tile.count();
    const size_t first = spread_->Locate(tile.offset).input_offset;
    const size_t count = spread_->Locate(end).input_offset - first;
    if (count > 0)
      spread_->Copy(Load(first, count, scratch_.unspread.data()), room, tile.offset, end, wide_bytes_);
    return room;
  }

  const uint8_t* Load(size_t offset, size_t count, uint8_t* room) {
    const size_t element_bytes = SizeOf(from_type_);
    const bool converts = !SameBits(from_type_, wide_);
    Place from = from_ + offset * element_bytes;
    if (!from.ours()) {
      const Place staged = Place::At(converts ? scratch_.narrow.data() : room);
      host_.Copy(staged, from, count * element_bytes, {});
      from = staged;
    }
    if (!converts) return from.pointer();
    Convert(from_type_, wide_, from.pointer(), room, count);
    return room;
  }

  Host& host_;
  ScanScratch& scratch_;
  const ScanConfig& config_;
  DimsView dims_;
  DType from_type_;
  Place from_;
  Place to_;
  DType wide_;
  size_t wide_bytes_;
  ScanKind kind_;
  std::optional<Spread> spread_;
  // One accumulator, in the low bytes.
  uint64_t seed_ = 0;
  bool clears_first_ = false;
};

}  // namespace

void StreamScan(Host& host, const ScanConfig& config, const Source& from, DimsView result_dims, Place to) {
  ScanStream(host, config, from, result_dims, to).Run();
}

}  // namespace scanpad
