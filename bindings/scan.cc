// The module of cumsum. The other scans use its exports too, with the operations of product.cc and
// extrema.cc.
#include "js_host.h"
#include "kernels/convert.h"
#include "scan/direct.h"

namespace scanpad {

SCANPAD_EXPORT const ScanOperation* sumOperation() { return &SumOperation(); }

// The value that changes nothing under `operation`, as the bits of an accumulator. For an integer type of
// any width, that is the value itself.
SCANPAD_EXPORT uint64_t identity(const ScanOperation* operation, DType type) {
  return operation->identity(type);
}

// The mailbox holds the input. Its list holds the axes, then the dims of `initial`, then the dims of
// `offsets`. The arguments `initial` and `offsets` are the numbers of registered JavaScript arrays, or 0 if
// absent.
SCANPAD_EXPORT int scan(const ScanOperation* operation, int flags, int type, size_t axis_count,
                        uint32_t initial, size_t initial_rank, uint32_t offsets, int offsets_type,
                        size_t offsets_rank) {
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

// Scans `scratch->tile` in place. It checks nothing: js/scan/small.ts decides which calls qualify.
SCANPAD_EXPORT void scanSmall(SmallScanScratch* scratch, const ScanOperation* operation, int flags,
                              DType type, size_t slabs, size_t rows, size_t width, size_t initial_count) {
  const size_t count = slabs * rows * width;
  const DType wide = WideTypeOf(type);
  uint8_t* const tile = wide == type ? scratch->tile.data() : scratch->widened.data();
  if (wide != type) Convert(type, wide, scratch->tile.data(), tile, count);
  const ScanKind kind{.accumulator = wide,
                      .exclusive = (flags & kExclusive) != 0,
                      .reverse = (flags & kReverse) != 0,
                      .skip_nan = (flags & kSkipNan) != 0 && Has(types::kFloats, type)};
  const uint64_t seed = kind.skip_nan && operation->skips_nan ? NanBits(type) : operation->identity(type);
  if (kind.skip_nan && !operation->skips_nan) ReplaceNan(type, tile, tile, count, seed);
  operation->scan(kind,
                  {.in = tile,
                   .out = tile,
                   .slabs = slabs,
                   .rows = rows,
                   .width = width,
                   .seed = initial_count > 0 ? static_cast<const void*>(scratch->initial.data()) : &seed,
                   .carry = scratch->carry.data(),
                   .seed_each = initial_count > 1});
  if (wide != type) Convert(wide, type, tile, scratch->tile.data(), count);
}

}  // namespace scanpad
