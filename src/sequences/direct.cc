#include "sequences/direct.h"

#include <algorithm>

#include "core/wider_types.h"
#include "host/transfer.h"
#include "pad/direct.h"
#include "sequences/stream.h"

namespace scanpad {
namespace {

// Reads the host's table of sequences into the workspace, a part at a time.
class SequenceList {
 public:
  SequenceList(Host& host, ByteRef place, size_t size) : host_(host), place_(place), size_(size) {}

  // The part that starts at `first`. A table that fits in one part is copied only once.
  std::span<const Sequence> From(size_t first) {
    auto& part = host_.workspace().As<SequencesScratch>().sequences;
    const size_t count = std::min(part.size(), size_ - first);
    if (count > 0 && std::exchange(loaded_, first) != first)
      Transfer(host_, ByteRef::At(part.data()), place_ + first * sizeof(Sequence), count * sizeof(Sequence));
    return {part.data(), count};
  }

  [[nodiscard]] size_t size() const { return size_; }

 private:
  Host& host_;
  ByteRef place_;
  size_t size_;
  size_t loaded_ = SIZE_MAX;
};

Status CheckSequenceTypes(SequenceList& list, DType result) {
  if (Has(types::kPacked, result))
    return InvalidArgument("the sequences are {}, and must be of a type of 8 bits or more", result);
  TypeSet accepted = SetOf(result);
  for (size_t index = 0; index < list.size();) {
    for (const Sequence& sequence : list.From(index)) {
      const DType type = TypeOfCode(sequence.type);
      if (!Has(accepted, type)) {
        const TypeSet wider = SetOf(type) | (Has(types::kComputable, type) ? WiderTypes(type) : 0);
        if (!Has(wider, result)) {
          return InvalidArgument("type is {}, but sequences[{}] is {}, for which it must be {}", result,
                                 index, type, NamesOf(wider));
        }
        accepted |= SetOf(type);
      }
      ++index;
    }
  }
  return {};
}

void WriteRows(Host& host, SequenceList& list, const BatchRows& rows, Destination to) {
  for (size_t done = 0; done < list.size();) {
    const std::span<const Sequence> part = list.From(done);
    StreamSequences(host, rows, part, to);
    done += part.size();
    to.place = to.place + part.size() * rows.length * rows.step * SizeOf(rows.type);
  }
}

}  // namespace

Status DirectSequences(Host& host, ByteRef list, const SequencesOptions& options) {
  const DimsView dims = options.dims;
  const bool masked = options.mask != DType::kUnknown;
  SequenceList sequences(host, list, static_cast<size_t>(dims[0]));
  SCANPAD_TRY(CheckSequenceTypes(sequences, options.type));
  SCANPAD_TRY(CheckSize(options.type, dims));
  if (masked && !Has(types::kComputable, options.mask))
    return InvalidArgument("mask is {}, and must be {}", options.mask, NamesOf(types::kComputable));
  if (masked) SCANPAD_TRY(CheckSize(options.mask, dims.first(2)));

  BatchRows rows{.type = options.type,
                 .length = static_cast<size_t>(dims[1]),
                 .step = static_cast<size_t>(CountOf(dims.subspan(2))),
                 .at_end = options.at_end,
                 .fill = {},
                 .is_mask = false};
  Tensor large_fill;
  if (options.fill != nullptr) {
    const int64_t length = options.fill->dims[0];
    if (length != 1 && (dims.size() == 2 || length != dims.back())) {
      return InvalidArgument(
          "value has {} elements, but a batch of dims {} takes one, or one for each place on a last axis "
          "that is not the padded one",
          length, dims);
    }
    if (IsLongFill(*options.fill)) {
      rows.long_fill = options.fill;
    } else {
      SCANPAD_TRY(FetchFill(host, *options.fill, large_fill, rows.fill));
    }
  }

  Destination batch;
  Destination mask;
  SCANPAD_TRY(host.Open(0, options.type, dims, nullptr, batch));
  if (masked) SCANPAD_TRY(host.Open(1, options.mask, dims.first(2), nullptr, mask));
  if (CountOf(dims) > 0) WriteRows(host, sequences, rows, batch);
  if (masked && rows.length > 0)
    WriteRows(host, sequences, {options.mask, rows.length, 1, options.at_end, {}, true}, mask);
  return {};
}

}  // namespace scanpad
