// The module of cumsum and cumprod. It also scans by the operations of other modules.
#include "js_host.h"
#include "ops/direct_scan.h"

namespace scanpad {

SCANPAD_EXPORT(sumOperation) const ScanOperation* Sum() { return &SumOperation(); }
SCANPAD_EXPORT(productOperation) const ScanOperation* Product() { return &ProductOperation(); }

// The input and the axes are in the mailbox. `initial` is the number of an array of the host's, or 0.
SCANPAD_EXPORT(scan)
int ScanTensor(const ScanOperation* operation, int flags, int type, size_t axis_count, uint32_t initial) {
  JsHost host;
  const ScanConfig config{.operation = operation,
                          .exclusive = (flags & kExclusive) != 0,
                          .reverse = (flags & kReverse) != 0,
                          .sequential = (flags & kSequential) != 0,
                          .include_initial = (flags & kIncludeInitial) != 0,
                          .type = TypeOfCode(type),
                          .axes = host.ReadList(axis_count)};
  const Source start{config.type, {}, {initial, 0}};
  return Reply(DirectScan(host, config, host.ReadTensor(), initial != 0 ? &start : nullptr));
}

// Scans the tile in place. It checks nothing: js/direct/small-scan.ts says what may come this way.
SCANPAD_EXPORT(scanSmall)
void ScanSmall(SmallScanScratch* scratch, const ScanOperation* operation, int flags, DType type, size_t slabs,
               size_t rows, size_t width, bool has_initial) {
  if (!has_initial) scratch->initial = operation->identity(type);
  operation->scan(
      {.accumulator = type, .exclusive = (flags & kExclusive) != 0, .reverse = (flags & kReverse) != 0},
      {.in = scratch->tile.data(),
       .out = scratch->tile.data(),
       .slabs = slabs,
       .rows = rows,
       .width = width,
       .seed = &scratch->initial,
       .carry = scratch->carry.data()});
}

}  // namespace scanpad
