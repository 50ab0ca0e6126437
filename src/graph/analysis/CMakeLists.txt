add_sources(graph COLD
  analysis.cc
  declarations.cc
  loops.cc)

add_subdirectory(shapes)
