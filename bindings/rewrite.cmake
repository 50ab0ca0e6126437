# rewriteModel. It runs each replacement beside the node that it replaces, so it links the engine's code too.
add_sources(rewrite COLD
  src/rewrite/edit/branches.cc
  src/rewrite/lower/builder.cc
  src/rewrite/causes.cc
  src/rewrite/lower/copied_borders.cc
  src/rewrite/site/dataflow.cc
  src/rewrite/edit/declared_shapes.cc
  src/rewrite/edit/editor.cc
  src/onnx/encode.cc
  src/rewrite/edit/external.cc
  src/onnx/fields.cc
  src/rewrite/lower/lower.cc
  src/rewrite/lower/pad.cc
  src/rewrite/lower/scan.cc
  src/rewrite/site/neighbours.cc
  src/rewrite/planner.cc
  src/rewrite/site/pool_fusion.cc
  src/rewrite/verify/probes.cc
  src/rewrite/problems.cc
  src/rewrite/lower/quantized.cc
  src/rewrite/lower/replacement.cc
  src/rewrite/report.cc
  src/rewrite/rewrite.cc
  src/rewrite/edit/scope.cc
  src/rewrite/lower/separators.cc
  src/rewrite/site/site.cc
  src/onnx/splice.cc
  src/rewrite/edit/variants.cc
  src/rewrite/verify/verify.cc
  src/rewrite/walk.cc)
add_sources(rewrite COLD bindings/rewrite.cc)

add_program(rewrite.wasm REGION 1 OBJECTS rewrite ${GRAPH_OBJECTS} EXPORTS rewriteModel)
