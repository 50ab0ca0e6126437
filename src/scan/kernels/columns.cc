#include "scan/kernels/columns.h"

namespace scanpad {
namespace {

constexpr size_t kBandBytes = 8192;
// A band of wide rows need not fit the L1 cache. ScanWideRows reads it once, and only the few columns left
// over are walked in strips.
constexpr size_t kWideBandBytes = size_t{128} << 10;

}  // namespace

void ScanBands(const ScanKind& kind, const ScanTile& tile, BandKernel kernel, uint64_t setting) {
  const size_t element_bytes = SizeOf(kind.accumulator);
  const size_t row_bytes = tile.width * element_bytes;
  const bool wide = row_bytes >= kMinWideRowBytes;
  const size_t band_rows = wide ? std::max<size_t>(kWideBandBytes / row_bytes, 1) : kBandBytes / row_bytes;
  const size_t band_slabs = wide || tile.cuts != nullptr ? 1 : std::max<size_t>(1, band_rows / tile.rows);

  // Copies of the seed, enough for the widest strip.
  std::array<uint32_t, kVectorBytes> seeds;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  if (tile.done == 0) {
    const auto* const words = static_cast<const uint8_t*>(tile.seed);
    for (size_t i = 0; i < seeds.size(); ++i)
      hwy::CopyBytes<4>(words + (4 * i & (element_bytes - 1)), &seeds[i]);
  }

  for (size_t slab = 0; slab < tile.slabs; slab += band_slabs) {
    const size_t first_row = tile.cuts != nullptr ? tile.cuts[slab] : slab * tile.rows;
    const size_t slab_rows = tile.cuts != nullptr ? tile.cuts[slab + 1] - first_row : tile.rows;
    for (size_t row = 0, rows = 0; row < slab_rows; row += rows) {
      const size_t done = tile.done + row;
      rows = std::min(band_rows, slab_rows - row);
      const size_t first = (first_row + (kind.reverse ? slab_rows - 1 - row : row)) * row_bytes;
      const bool each = done == 0 && tile.seed_each;
      const void* const start = each        ? static_cast<const uint8_t*>(tile.seed) + slab * row_bytes
                                : done == 0 ? static_cast<const void*>(seeds.data())
                                            : tile.carry;
      kernel({.in = static_cast<const uint8_t*>(tile.in) + first,
              .out = static_cast<uint8_t*>(tile.out) + first,
              .slabs = std::min(band_slabs, tile.slabs - slab),
              .slab_step = tile.rows * tile.width,
              .rows = rows,
              .row_step = static_cast<ptrdiff_t>(tile.width) * (kind.reverse ? -1 : 1),
              .width = tile.width,
              .start = start,
              .start_slab_step = each ? tile.width : 0,
              .start_column_step = each || done != 0 ? size_t{1} : 0,
              .carry = tile.carry,
              .done = done,
              .exclusive = kind.exclusive,
              .setting = setting});
    }
  }
}

}  // namespace scanpad
