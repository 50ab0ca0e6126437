add_sources(ops KERNEL
  cast.cc
  elementwise.cc
  functions.cc
  reduce.cc
  remainder.cc
  shuffle.cc)
