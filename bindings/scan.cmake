# cumsum and cumprod.
add_sources(scan COLD src/direct/scan.cc)
add_sources(scan HOT
  src/stream/scan_offsets.cc
  src/stream/scan_scratch.cc
  src/stream/scan_stream.cc
  src/stream/scan_sweep.cc
  src/stream/spread.cc)
add_sources(scan SCAN_KERNEL
  src/kernels/scan.cc
  src/kernels/scan_columns.cc
  src/kernels/scan_integral.cc
  src/kernels/scan_rows.cc
  src/kernels/scan_segments.cc
  src/kernels/scan_short_rows.cc)
add_sources(scan_api HOT bindings/scan.cc)

add_side_module(scan OBJECTS scan scan_api
  EXPORTS sumOperation productOperation identity scan scanSmall
  SHARED
    _ZN7scanpad9ScanBandsERKNS_8ScanKindERKNS_8ScanTileEPFvRKNS_4BandEEy)
