# Which libraries make each wasm module. wasm.cmake has the functions that link them.

# The library NAME_api holds the exports of the module NAME.
foreach(name base product extrema image maps engine rewrite)
  add_sources(${name}_api COLD ${name}.cc)
endforeach()
add_sources(scan_api HOT scan.cc)
add_sources(pad_api HOT pad.cc)
add_sources(js_host HOT js_host.cc)
add_sources(base_imports HOT base_imports.cc)

set(BASE core kernels host js_host)
set(GRAPH ${BASE} scan product pad onnx ops graph)

# A side module has no C or C++ library, so `base` lends it strlen, operator delete and std::string's destructor.
add_base_module(base LIBRARIES base_api ${BASE}
  RUNTIME_EXPORTS strlen _ZdlPvm _ZNSt3__212basic_stringIcNS_11char_traitsIcEENS_9allocatorIcEEED2Ev)

set(SIDE_MODULES scan pad product extrema image maps)
foreach(name ${SIDE_MODULES})
  add_side_module(${name} LIBRARIES ${name}_api ${name})
endforeach()

set(GLUE_EXPORTS emscripten_notify_memory_growth)
add_program(engine.cjs REGION 0 LIBRARIES engine_api ${GRAPH} base_imports RUNTIME_EXPORTS ${GLUE_EXPORTS})
use_embind(engine base_library.js)
target_link_options(engine PRIVATE --emit-tsd=engine.d.cts)

# It runs each replacement beside the node that it replaces, so it has the engine's libraries too.
add_program(rewrite.wasm REGION 1 LIBRARIES rewrite_api rewrite ${GRAPH} base_imports)

# scanpad.wasm, for `init`, is the code of every module in one program. It starts with the engine's glue.
set(MODULES base ${SIDE_MODULES} engine rewrite)
list(TRANSFORM MODULES APPEND _api OUTPUT_VARIABLE APIS)
link_module(scanpad.cjs LIBRARIES ${APIS} ${GRAPH} ${SIDE_MODULES} rewrite
  RUNTIME_EXPORTS ${PROGRAM_EXPORTS} ${GLUE_EXPORTS} OPTIONS ${PROGRAM_FLAGS} ${HEAP_FLAGS})
use_embind(scanpad)

embed_modules(${MODULES})
