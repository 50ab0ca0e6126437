// One pass of a scan over a tensor: what happens to each tile on its way in, through the kernels and out.
#pragma once

#include <optional>

#include "scan/scratch.h"
#include "scan/spread.h"
#include "scan/stream.h"

namespace scanpad {

// One axis of a tensor, seen as outer x length x inner.
struct ScanAxis {
  ScanAxis(DimsView dims, int64_t axis);

  [[nodiscard]] size_t slab() const { return length * inner; }

  size_t length;
  size_t inner;
};

// A contiguous part of the result, and its extent along the outermost scanned axis, as in ScanTile.
struct SweepTile {
  size_t offset = 0;
  size_t slabs = 1;
  size_t rows = 0;
  size_t width = 1;
  size_t done = 0;
  const uint32_t* cuts = nullptr;

  [[nodiscard]] size_t count() const { return (cuts != nullptr ? 1 : slabs) * rows * width; }
};

class ScanSweep {
 public:
  // Scans along `axes`, some of the config's. `from` has the input's dims, and `dims` are the result's.
  ScanSweep(Host& host, const ScanConfig& config, std::span<const int64_t> axes, const Source& from,
            DimsView dims, ByteRef to);

  [[nodiscard]] const ScanAxis& outermost() const { return outermost_; }
  // Whether tiles go straight from the input to the result, so that they may be larger than a window.
  [[nodiscard]] bool needs_no_window() const;

  // The tile must hold whole slabs of every axis but the outermost.
  void Process(const SweepTile& tile);

 private:
  void ChooseSeed();
  const uint8_t* LoadTile(const SweepTile& tile, uint8_t* room);
  void ScanAlong(int64_t axis, const SweepTile& tile, const uint8_t* in, uint8_t* out);
  void WriteFirstRows(const ScanTile& pass) const;

  Host& host_;
  ScanScratch& scratch_;
  const ScanConfig& config_;
  std::span<const int64_t> axes_;
  const Source& from_;
  DimsView dims_;
  ByteRef to_;
  int64_t outermost_index_;
  ScanAxis outermost_;
  ScanKind kind_;
  size_t wide_bytes_;
  std::optional<Spread> spread_;
  // The value that the scans start from: one accumulator, in the low bytes.
  uint64_t seed_ = 0;
  bool seed_each_ = false;
  // What an exclusive scan starts with, where that is not `seed_`.
  std::optional<uint64_t> first_result_;
  // Whether this is an integral image of bytes, which has a kernel of its own.
  bool integrates_ = false;
};

}  // namespace scanpad
