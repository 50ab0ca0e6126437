add_sources(ops COLD
  cast.cc
  control.cc
  elementwise.cc
  expr_builder.cc
  gather.cc
  generators.cc
  pad.cc
  reduce.cc
  registry.cc
  scan.cc
  strided.cc
  views.cc)
add_sources(ops HOT op.cc)

add_subdirectory(kernels)
add_subdirectory(lazy)
