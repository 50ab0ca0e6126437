add_sources(rewrite COLD
  builder.cc
  copied_borders.cc
  lower.cc
  pad.cc
  quantized.cc
  replacement.cc
  scan.cc
  separators.cc)
