add_sources(maps COLD
  direct.cc)
add_sources(maps HOT
  axis.cc
  stream.cc)
add_sources(maps KERNEL
  blend.cc)
