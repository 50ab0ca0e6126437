add_sources(scan COLD direct.cc)
add_sources(scan HOT
  offsets.cc
  scratch.cc
  spread.cc
  stream.cc
  sweep.cc)

add_subdirectory(kernels)
