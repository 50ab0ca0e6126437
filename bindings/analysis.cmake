# Types and dims through whole networks. Both `engine` and `rewrite` link it.
add_sources(analysis COLD
  src/graph/analysis/analysis.cc
  src/graph/analysis/declarations.cc
  src/graph/ir/describe.cc
  src/graph/inspect.cc
  src/graph/analysis/loops.cc
  src/graph/analysis/shapes/axes.cc
  src/graph/analysis/shapes/products.cc
  src/graph/analysis/shapes/query.cc
  src/graph/analysis/shapes/rules.cc
  src/graph/analysis/shapes/spatial.cc
  src/graph/analysis/shapes/values.cc)
