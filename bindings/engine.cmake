# Loading, inspecting and running models.
add_sources(engine COLD
  src/graph/check.cc
  src/graph/drop.cc
  src/graph/evaluate.cc
  src/graph/execute.cc
  src/graph/fold.cc
  src/graph/functions.cc
  src/graph/graph.cc
  src/graph/link.cc
  src/graph/model.cc
  src/graph/standalone.cc
  src/graph/plan.cc
  src/graph/select.cc
  src/graph/sort.cc
  src/graph/stored.cc
  src/onnx/decode.cc
  src/onnx/external_data.cc
  src/onnx/tensor_data.cc
  src/onnx/wire.cc
  src/onnx/wrong_file.cc
  src/ops/cast.cc
  src/ops/expr_builder.cc
  src/ops/control.cc
  src/ops/elementwise.cc
  src/ops/gather.cc
  src/ops/generators.cc
  src/ops/pad.cc
  src/ops/reduce.cc
  src/ops/registry.cc
  src/ops/scan.cc
  src/ops/strided.cc
  src/ops/views.cc)
add_sources(engine HOT
  src/graph/nodes.cc
  src/graph/slots.cc
  src/graph/stream_expr.cc
  src/lazy/concat_expr.cc
  src/lazy/expr.cc
  src/lazy/map_expr.cc
  src/lazy/strided_view.cc
  src/ops/op.cc)
add_sources(engine KERNEL
  src/kernels/cast.cc
  src/kernels/elementwise.cc
  src/kernels/functions.cc
  src/kernels/reduce.cc
  src/kernels/remainder.cc
  src/kernels/shuffle.cc)
add_sources(engine_api COLD bindings/engine.cc)
add_sources(base_imports HOT bindings/base_imports.cc)

set(GRAPH_OBJECTS engine analysis scan pad base host base_imports)
add_program(engine.cjs REGION 0 OBJECTS engine_api ${GRAPH_OBJECTS} EXPORTS emscripten_notify_memory_growth)
use_embind(engine host_library.js base_library.js)
target_link_options(engine PRIVATE --emit-tsd=engine.d.cts)
