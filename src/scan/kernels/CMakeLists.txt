add_sources(scan SCAN_KERNEL
  columns.cc
  integral.cc
  rows.cc
  scan.cc
  segments.cc
  short_rows.cc)
# Libraries of their own, so that `cumsum` alone does not download them.
add_sources(product SCAN_KERNEL product.cc)
add_sources(extrema SCAN_KERNEL extrema.cc)
