add_sources(scan SCAN_KERNEL
  columns.cc
  integral.cc
  rows.cc
  scan.cc
  segments.cc
  short_rows.cc)
# A library of its own, so that `cumsum` alone does not download it.
add_sources(extrema SCAN_KERNEL extrema.cc)
