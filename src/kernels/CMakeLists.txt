add_sources(kernels KERNEL
  convert.cc
  copy.cc
  narrow.cc
  packing.cc
  rearrange.cc)
