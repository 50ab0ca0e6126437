add_sources(graph COLD
  inspect.cc
  model.cc
  standalone.cc)

add_subdirectory(analysis)
add_subdirectory(ir)
add_subdirectory(load)
add_subdirectory(run)
