add_sources(rewrite COLD
  dataflow.cc
  neighbours.cc
  pool_fusion.cc
  site.cc)
