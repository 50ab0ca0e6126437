# The wasm modules. Each is bindings/NAME.cc and some of src/, and imports the functions that it lacks
# from the modules after it here. scripts/wasm/link.mjs then makes them share the memory, the stack and
# the function table of `base`.

target_compile_options(scanpad_settings INTERFACE
  -Oz -msimd128 -fno-exceptions -fno-rtti -Wno-version-check -ffile-prefix-map=${CMAKE_SOURCE_DIR}=.)
target_compile_definitions(scanpad_settings INTERFACE
  HWY_COMPILE_ONLY_STATIC NDEBUG EMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES=0)
target_link_options(scanpad_settings INTERFACE -O3 -msimd128 -fno-exceptions -fno-rtti -Wno-version-check)

# Everything else is built for size. Loops that should be unrolled say so themselves.
file(GLOB KERNELS CONFIGURE_DEPENDS src/kernels/*.cc)
set_source_files_properties(${KERNELS} PROPERTIES COMPILE_OPTIONS "-O3;-fno-unroll-loops")
# The scans are vectorised by hand, and as fast at three quarters of the size. Strength reduction would
# take the constant offsets out of their loads and stores.
file(GLOB SCAN_KERNELS CONFIGURE_DEPENDS src/kernels/scan*.cc)
set_source_files_properties(${SCAN_KERNELS} PROPERTIES COMPILE_OPTIONS "-Os;-fno-unroll-loops;-mllvm;-disable-lsr")
file(GLOB STREAMS CONFIGURE_DEPENDS src/stream/*.cc)
file(GLOB FORMULAS CONFIGURE_DEPENDS
  src/lazy/*.cc src/graph/stream_expr.cc src/ops/op.cc src/graph/slots.cc src/graph/nodes.cc)
set_source_files_properties(${STREAMS} src/core/dims.cc ${FORMULAS} bindings/js_host.cc bindings/scan.cc
  bindings/pad.cc src/direct/small_pad.cc PROPERTIES COMPILE_OPTIONS -Os)

# Moves the sources whose path matches `pattern` from SOURCES into the object library NAME_sources.
macro(claim_sources name pattern)
  set(claimed ${SOURCES})
  list(FILTER claimed INCLUDE REGEX "/src/(${pattern})[^/]*$")
  list(FILTER SOURCES EXCLUDE REGEX "/src/(${pattern})[^/]*$")
  add_library(${name}_sources OBJECT ${claimed})
  target_link_libraries(${name}_sources PUBLIC scanpad_settings)
endmacro()

# A page short of 4 GiB, so that its size fits a size_t.
set(MOST_MEMORY 4294901760)
set(STACK_BYTES 262144)
# The stack is lowest, so that overflowing it traps. Each module's variables and functions follow.
set(next_address ${STACK_BYTES})
set(next_function 1)
set(modules "")
set(module_files "")

# Links a module, with room for that many KiB of variables and that many function pointers.
macro(add_module name kibibytes functions)
  add_executable(${name} bindings/${name}.cc bindings/abort.cc)
  set_target_properties(${name} PROPERTIES SUFFIX .wasm LINK_DEPENDS ${CMAKE_BINARY_DIR}/${name}.exports)
  target_link_libraries(${name} PRIVATE scanpad_settings ${ARGN})
  target_link_options(${name} PRIVATE --no-entry -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=${MOST_MEMORY}
    -sGLOBAL_BASE=${next_address} -sTABLE_BASE=${next_function} -Wl,@${name}.exports
    # Binaryen would merge the kernels into one function, which engines compile late and badly.
    -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=40)
  if(NOT ${name} STREQUAL "base")
    target_link_options(${name} PRIVATE
      -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0 -sMALLOC=none
      -sIMPORTED_MEMORY -sINITIAL_MEMORY=1MB -sSTACK_SIZE=16)
  endif()

  # It exports what the modules before it import, and no more.
  add_custom_command(OUTPUT ${name}.exports DEPENDS ${modules} scripts/wasm/wanted.mjs
    COMMAND node ${CMAKE_SOURCE_DIR}/scripts/wasm/wanted.mjs ${name}.exports ${module_files})
  target_sources(${name} PRIVATE ${CMAKE_BINARY_DIR}/${name}.exports)

  math(EXPR next_address "${next_address} + ${kibibytes} * 1024")
  math(EXPR next_function "${next_function} + ${functions}")
  list(APPEND modules ${name})
  list(APPEND module_files ${name}.wasm)
  list(APPEND limits ${name}:${next_address}:${next_function})
endmacro()

claim_sources(rewrite "rewrite/")
claim_sources(image "[a-z]+/[a-z_]*image")
claim_sources(sequences "[a-z]+/[a-z_]*sequences")
claim_sources(extrema "[a-z]+/[a-z_]*extrema")
claim_sources(scan "kernels/scan|stream/scan|stream/spread|direct/scan")
claim_sources(pad "kernels/rearrange|stream/pad_|direct/small_pad|direct/pad")
claim_sources(base "core/|kernels/(copy|convert|narrow|packing)[.]|stream/transfer|direct/wider_types")
claim_sources(engine "[a-z/]+/")

# It has its own copy of the loading phases, so that the engine need not export them.
add_module(rewrite 64 512 rewrite_sources engine_sources)
add_module(engine 64 640 engine_sources embind)
add_module(image 16 96 image_sources)
add_module(sequences 16 64 sequences_sources)
add_module(extrema 8 96 extrema_sources)
add_module(scan 16 128 scan_sources)
add_module(pad 32 32 pad_sources)
add_module(base 0 0 base_sources)

target_sources(engine PRIVATE bindings/embind_runtime.cc bindings/engine_heap.cc)
target_sources(base PRIVATE bindings/js_host.cc)
# In a file for wasm-ld, because Emscripten refuses this flag beside GLOBAL_BASE.
file(CONFIGURE OUTPUT base.flags CONTENT --stack-first)
target_link_options(base PRIVATE -Wl,--wrap=emscripten_resize_heap,@base.flags -sSTACK_SIZE=${STACK_BYTES} -sINITIAL_HEAP=1MB)

# The engine's glue is linked from its bindings alone, and the wasm of that link is not used. Linked with the
# engine, it would have a stub for each function that comes from another module.
set(GLUE ${CMAKE_SOURCE_DIR}/bindings/glue)
add_executable(glue "$<FILTER:$<TARGET_OBJECTS:engine>,INCLUDE,bindings/(embind_runtime|engine)[.]>")
set_target_properties(glue PROPERTIES SUFFIX .js LINKER_LANGUAGE CXX
  LINK_DEPENDS "${GLUE}/open.js;${GLUE}/start.js;${GLUE}/close.js")
target_link_libraries(glue PRIVATE scanpad_settings embind)
target_link_options(glue PRIVATE --no-entry -Wl,--unresolved-symbols=ignore-all
  --extern-pre-js=${GLUE}/open.js --pre-js=${GLUE}/start.js --extern-post-js=${GLUE}/close.js
  --emit-tsd=glue.d.ts -sIMPORTED_MEMORY -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=${MOST_MEMORY}
  # Keeps the names of imports and exports, by which the glue and the engine find each other.
  -lexports.js
  # No eval, no Node imports, no TextDecoder and no waiting, so that any host can load it.
  -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT -sENVIRONMENT=web -sTEXTDECODER=0 -sWASM_ASYNC_COMPILATION=0
  -sFILESYSTEM=0 -sINCOMING_MODULE_JS_API=wasmMemory)

add_executable(unpack bindings/unpack.cc)
set_target_properties(unpack PROPERTIES SUFFIX .wasm)
target_compile_options(unpack PRIVATE -O2 -fno-unroll-loops -fno-exceptions -Wall -Wextra -Werror -Wno-version-check)
target_link_options(unpack PRIVATE -O3 -Wno-version-check --no-entry -sALLOW_MEMORY_GROWTH -sINITIAL_HEAP=0)

add_executable(write_abi bindings/write_abi.cc)
target_link_libraries(write_abi PRIVATE scanpad_settings base_sources)
target_link_options(write_abi PRIVATE -O0 -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0)
set_target_properties(write_abi PROPERTIES SUFFIX .cjs)

file(GLOB LINKER CONFIGURE_DEPENDS scripts/wasm/*.mjs)
add_custom_command(OUTPUT generated/scanpad.wasm DEPENDS ${modules} glue unpack write_abi ${LINKER}
  COMMAND node ${CMAKE_SOURCE_DIR}/scripts/wasm/link.mjs ${limits})
add_custom_target(generated DEPENDS generated/scanpad.wasm)
