add_sources(graph COLD
  axes.cc
  products.cc
  query.cc
  rules.cc
  spatial.cc
  values.cc)
