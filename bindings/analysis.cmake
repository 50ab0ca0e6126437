# Types and dims through whole networks. Both `engine` and `rewrite` link it.
add_sources(analysis COLD
  src/graph/analysis.cc
  src/graph/declarations.cc
  src/graph/describe.cc
  src/graph/inspect.cc
  src/graph/loops.cc
  src/shapes/axes.cc
  src/shapes/products.cc
  src/shapes/query.cc
  src/shapes/rules.cc
  src/shapes/spatial.cc
  src/shapes/values.cc)
