# cumsum and cumprod.
add_sources(scan COLD src/scan/direct.cc)
add_sources(scan HOT
  src/scan/offsets.cc
  src/scan/scratch.cc
  src/scan/stream.cc
  src/scan/sweep.cc
  src/scan/spread.cc)
add_sources(scan SCAN_KERNEL
  src/scan/kernels/scan.cc
  src/scan/kernels/columns.cc
  src/scan/kernels/integral.cc
  src/scan/kernels/rows.cc
  src/scan/kernels/segments.cc
  src/scan/kernels/short_rows.cc)
add_sources(scan_api HOT bindings/scan.cc)

add_side_module(scan OBJECTS scan scan_api
  EXPORTS sumOperation productOperation identity scan scanSmall
  SHARED
    _ZN7scanpad9ScanBandsERKNS_8ScanKindERKNS_8ScanTileEPFvRKNS_4BandEEy)
