// The module of cumsum and cumprod. It also scans by the operations of other modules.
#include "direct/scan.h"

#include "js_host.h"

namespace scanpad {

SCANPAD_EXPORT(sumOperation) const ScanOperation* Sum() { return &SumOperation(); }
SCANPAD_EXPORT(productOperation) const ScanOperation* Product() { return &ProductOperation(); }

// As the bits of an accumulator, which for an integer of any width are its value.
SCANPAD_EXPORT(identity) uint64_t Identity(const ScanOperation* operation, DType type) {
  return operation->identity(type);
}

// The input is in the mailbox, whose list has the axes, the dims of the initial values and those of the
// offsets. `initial` and `offsets` are the numbers of arrays of the host's, or 0.
SCANPAD_EXPORT(scan)
int ScanTensor(const ScanOperation* operation, int flags, int type, size_t axis_count, uint32_t initial,
               size_t initial_rank, uint32_t offsets, int offsets_type, size_t offsets_rank) {
  JsHost host;
  const DimsView list = host.ReadList(axis_count + initial_rank + offsets_rank);
  const Source input = host.ReadTensor();
  const DType asked = TypeOfCode(type);
  const DimsView initial_dims = list.subspan(axis_count).first(initial_rank);
  const Source start{type != 0 ? asked : input.type, initial_dims, {initial, 0}};
  const Source bounds{TypeOfCode(offsets_type), list.last(offsets_rank), {offsets, 0}};
  const ScanConfig config{.operation = operation,
                          .exclusive = (flags & kExclusive) != 0,
                          .reverse = (flags & kReverse) != 0,
                          .sequential = (flags & kSequential) != 0,
                          .include_initial = (flags & kIncludeInitial) != 0,
                          .skip_nan = (flags & kSkipNan) != 0,
                          .type = asked,
                          .axes = list.first(axis_count),
                          .initial = initial != 0 ? &start : nullptr,
                          .offsets = offsets != 0 ? &bounds : nullptr};
  return Reply(DirectScan(host, config, input));
}

// Scans the tile in place. It checks nothing: js/direct/small-scan.ts says what may come this way.
SCANPAD_EXPORT(scanSmall)
void ScanSmall(SmallScanScratch* scratch, const ScanOperation* operation, int flags, DType type, size_t slabs,
               size_t rows, size_t width, size_t initial_count) {
  uint8_t* const tile = scratch->tile.data();
  const uint64_t identity = operation->identity(type);
  if ((flags & kSkipNan) != 0 && Has(types::kFloats, type))
    ReplaceNan(type, tile, tile, slabs * rows * width, identity);
  operation->scan(
      {.accumulator = type, .exclusive = (flags & kExclusive) != 0, .reverse = (flags & kReverse) != 0},
      {.in = tile,
       .out = tile,
       .slabs = slabs,
       .rows = rows,
       .width = width,
       .seed = initial_count > 0 ? static_cast<const void*>(scratch->initial.data()) : &identity,
       .carry = scratch->carry.data(),
       .seed_each = initial_count > 1});
}

}  // namespace scanpad
