# rewriteModel. It runs each replacement beside the node that it replaces, so it links the engine's code too.
add_sources(rewrite COLD
  src/rewrite/branches.cc
  src/rewrite/builder.cc
  src/rewrite/causes.cc
  src/rewrite/copied_borders.cc
  src/rewrite/dataflow.cc
  src/rewrite/declared_shapes.cc
  src/rewrite/editor.cc
  src/rewrite/encode.cc
  src/rewrite/external.cc
  src/rewrite/fields.cc
  src/rewrite/lower.cc
  src/rewrite/lower_pad.cc
  src/rewrite/lower_scan.cc
  src/rewrite/neighbours.cc
  src/rewrite/planner.cc
  src/rewrite/pool_fusion.cc
  src/rewrite/probes.cc
  src/rewrite/problems.cc
  src/rewrite/quantized.cc
  src/rewrite/replacement.cc
  src/rewrite/report.cc
  src/rewrite/rewrite.cc
  src/rewrite/scope.cc
  src/rewrite/separators.cc
  src/rewrite/site.cc
  src/rewrite/splice.cc
  src/rewrite/variants.cc
  src/rewrite/verify.cc
  src/rewrite/walk.cc)
add_sources(rewrite COLD bindings/rewrite.cc)

add_program(rewrite.wasm REGION 1 OBJECTS rewrite ${GRAPH_OBJECTS} EXPORTS rewriteModel)
