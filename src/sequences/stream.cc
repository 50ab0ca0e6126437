#include "sequences/stream.h"

#include <algorithm>

#include "host/transfer.h"
#include "kernels/convert.h"
#include "pad/borders.h"

namespace scanpad {
namespace {

// Rows this long are written straight into the result. Shorter ones are assembled in the workspace, a band of
// rows at a time, since each copy by the host has a fixed cost.
constexpr size_t kLongRowBytes = size_t{8} << 10;
// A band should still be in the L1 cache when the sequences are written over its fill.
constexpr size_t kBandBytes = size_t{32} << 10;
// As many elements of any computable type as a window holds.
constexpr size_t kPieceElements = kWindowBytes / sizeof(uint64_t);

class SequencesStream {
 public:
  SequencesStream(Host& host, const BatchRows& rows, const Destination& to)
      : host_(host),
        rows_(rows),
        scratch_(host.workspace().As<PadScratch>()),
        borders_(host,
                 {.mode = PadMode::kConstant, .amounts = {}, .fill = rows.fill, .long_fill = rows.long_fill},
                 to),
        size_(SizeOf(rows.type)),
        step_bytes_(rows.step * size_),
        row_bytes_(rows.length * step_bytes_) {}

  void Run(std::span<const Sequence> sequences, ByteRef to) {
    if (rows_.is_mask) WriteOnes();
    while (!sequences.empty()) {
      const bool is_long = row_bytes_ >= kLongRowBytes;
      const size_t count = is_long ? 1 : std::min(kBandBytes / row_bytes_, sequences.size());
      if (is_long) {
        borders_.Write(AxisOf(sequences[0]), to, {});
        WriteKept(sequences[0], to);
      } else {
        WriteBand(sequences.first(count), to);
      }
      sequences = sequences.subspan(count);
      to = to + count * row_bytes_;
    }
  }

 private:
  [[nodiscard]] PaddedAxis AxisOf(const Sequence& sequence) const {
    const auto padding = static_cast<int64_t>(rows_.length - sequence.length);
    const PadAmounts amounts = rows_.at_end ? PadAmounts{padding, 0} : PadAmounts{0, padding};
    return PaddedAxis::Of(amounts, sequence.length, step_bytes_, step_bytes_);
  }

  void WriteOnes() {
    const uint8_t truth = 1;
    uint64_t one = 0;
    Convert(DType::kBool, rows_.type, &truth, &one, 1);
    Repeat(scratch_.converted.data(), reinterpret_cast<const uint8_t*>(&one), size_,
           std::min(rows_.length, kPieceElements));
  }

  void WriteBand(std::span<const Sequence> sequences, ByteRef to) {
    uint8_t* row = to.in_wasm() ? to.pointer() : scratch_.result.data();
    const ByteRef band = ByteRef::At(row);
    borders_.Fill(band, sequences.size() * row_bytes_, {});
    for (const Sequence& sequence : sequences) {
      WriteKept(sequence, ByteRef::At(row));
      row += row_bytes_;
    }
    if (!to.in_wasm()) host_.Copy(to, band, sequences.size() * row_bytes_, {});
  }

  // Writes a sequence's elements, or a mask's ones, into its row, and leaves the padding alone.
  void WriteKept(const Sequence& sequence, ByteRef row) {
    const ByteRef to = row + AxisOf(sequence).before * step_bytes_;
    const DType type = TypeOfCode(sequence.type);
    const size_t total = sequence.length * rows_.step;
    if (type == rows_.type && !rows_.is_mask) return Transfer(host_, to, sequence.place(), total * size_);
    for (size_t done = 0, count = 0; done < total; done += count) {
      count = std::min(kPieceElements, total - done);
      if (!rows_.is_mask) ConvertPiece(type, sequence.place() + done * SizeOf(type), count);
      Transfer(host_, to + done * size_, ByteRef::At(scratch_.converted.data()), count * size_);
    }
  }

  void ConvertPiece(DType type, ByteRef from, size_t count) {
    const ByteRef near = from.in_wasm() ? from : ByteRef::At(scratch_.unconverted.data());
    if (!from.in_wasm()) host_.Copy(near, from, count * SizeOf(type), {});
    Convert(type, rows_.type, near.pointer(), scratch_.converted.data(), count);
  }

  Host& host_;
  const BatchRows& rows_;
  PadScratch& scratch_;
  Borders borders_;
  const size_t size_;
  const size_t step_bytes_;
  const size_t row_bytes_;
};

}  // namespace

void StreamSequences(Host& host, const BatchRows& rows, std::span<const Sequence> sequences,
                     const Destination& to) {
  SequencesStream(host, rows, to).Run(sequences, to.place);
}

}  // namespace scanpad
