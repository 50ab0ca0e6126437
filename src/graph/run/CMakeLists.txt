add_sources(graph COLD execute.cc)
add_sources(graph HOT
  nodes.cc
  slots.cc
  stream_expr.cc)
