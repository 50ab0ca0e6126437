# Loading, inspecting and running models.
add_sources(engine COLD
  src/graph/load/check.cc
  src/graph/load/drop.cc
  src/graph/load/evaluate.cc
  src/graph/run/execute.cc
  src/graph/load/fold.cc
  src/graph/load/functions.cc
  src/graph/ir/graph.cc
  src/graph/load/link.cc
  src/graph/model.cc
  src/graph/standalone.cc
  src/graph/load/plan.cc
  src/graph/load/select.cc
  src/graph/load/sort.cc
  src/graph/load/stored.cc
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
  src/graph/run/nodes.cc
  src/graph/run/slots.cc
  src/graph/run/stream_expr.cc
  src/ops/lazy/concat_expr.cc
  src/ops/lazy/expr.cc
  src/ops/lazy/map_expr.cc
  src/ops/lazy/strided_view.cc
  src/ops/op.cc)
add_sources(engine KERNEL
  src/ops/kernels/cast.cc
  src/ops/kernels/elementwise.cc
  src/ops/kernels/functions.cc
  src/ops/kernels/reduce.cc
  src/ops/kernels/remainder.cc
  src/ops/kernels/shuffle.cc)
add_sources(engine_api COLD bindings/engine.cc)
add_sources(base_imports HOT bindings/base_imports.cc)

set(GRAPH_OBJECTS engine analysis scan pad base host base_imports)
add_program(engine.cjs REGION 0 OBJECTS engine_api ${GRAPH_OBJECTS} EXPORTS emscripten_notify_memory_growth)
use_embind(engine host_library.js base_library.js)
target_link_options(engine PRIVATE --emit-tsd=engine.d.cts)
