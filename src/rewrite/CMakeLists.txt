add_sources(rewrite COLD
  causes.cc
  planner.cc
  problems.cc
  report.cc
  rewrite.cc
  walk.cc)

add_subdirectory(edit)
add_subdirectory(lower)
add_subdirectory(site)
add_subdirectory(verify)
