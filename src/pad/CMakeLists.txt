add_sources(pad COLD
  direct.cc
  plan.cc)
add_sources(pad HOT
  borders.cc
  shuffle.cc
  small.cc
  stream.cc
  widening.cc)
