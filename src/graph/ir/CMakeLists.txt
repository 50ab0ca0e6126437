add_sources(graph COLD
  describe.cc
  graph.cc)
