add_sources(core COLD
  dtype.cc
  memory.cc
  operands.cc
  status.cc
  tensor.cc
  text.cc
  wider_types.cc)
add_sources(core HOT dims.cc)
