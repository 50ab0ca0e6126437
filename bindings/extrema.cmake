# cummax and cummin.
add_sources(extrema SCAN_KERNEL src/scan/kernels/extrema.cc)
add_sources(extrema COLD bindings/extrema.cc)

add_side_module(extrema OBJECTS extrema EXPORTS maxOperation minOperation)
