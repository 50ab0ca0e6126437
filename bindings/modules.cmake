# How the wasm modules are compiled and linked. NAME.cmake lists the sources and exports of each, and
# docs/architecture.md says how they fit together.

set(WASM_FLAGS -msimd128 -fno-exceptions -fno-rtti -Wno-version-check)
target_compile_options(scanpad_settings INTERFACE
  ${WASM_FLAGS} -fPIC -fvisibility-inlines-hidden -ffile-prefix-map=${CMAKE_SOURCE_DIR}=.)
target_compile_definitions(scanpad_settings INTERFACE NDEBUG EMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES=0)
target_link_options(scanpad_settings INTERFACE ${WASM_FLAGS} -O3
  # Binaryen would merge the kernels into one function, which engines compile late and badly.
  -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=40)

# Optimisation levels. COLD code runs once a call or once a load, and HOT code once a tile.
set(COLD_FLAGS -Oz)
set(HOT_FLAGS -Os)
# Loops that should be unrolled say so themselves.
set(KERNEL_FLAGS -O3 -fno-unroll-loops)
# The scans are vectorised by hand, and as fast at three quarters of the size. Strength reduction would
# take the constant offsets out of their loads and stores.
set(SCAN_KERNEL_FLAGS -Os -fno-unroll-loops -mllvm -disable-lsr)

# Adds sources to the object library NAME_objects, compiled at one of the levels above.
function(add_sources name level)
  if(NOT TARGET ${name}_objects)
    add_library(${name}_objects OBJECT)
    target_link_libraries(${name}_objects PUBLIC scanpad_settings)
    set_target_properties(${name}_objects PROPERTIES CXX_VISIBILITY_PRESET hidden)
  endif()
  target_sources(${name}_objects PRIVATE ${ARGN})
  set_property(SOURCE ${ARGN} APPEND PROPERTY COMPILE_OPTIONS ${${level}_FLAGS})
endfunction()

# Links `file`. The target is named after it, without the extension.
#   OBJECTS  the names that were given to add_sources
#   EXPORTS  the `extern "C"` functions that TypeScript calls. js/wasm/NAME.ts declares them
#   SHARED   the mangled symbols that side modules import (`c++filt` reads them). If one is missing, the
#            build fails and prints the name to add
function(link_module file)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "OBJECTS;EXPORTS;SHARED;OPTIONS")
  cmake_path(GET file STEM name)
  cmake_path(GET file EXTENSION suffix)
  set_property(GLOBAL APPEND PROPERTY ALL_OBJECTS ${ARG_OBJECTS})
  set_property(GLOBAL APPEND PROPERTY ALL_EXPORTS ${ARG_EXPORTS})
  list(TRANSFORM ARG_OBJECTS APPEND _objects)
  string(JOIN ",_" exports ${ARG_EXPORTS} ${ARG_SHARED})
  add_executable(${name})
  set_target_properties(${name} PROPERTIES SUFFIX ${suffix})
  target_link_libraries(${name} PRIVATE ${ARG_OBJECTS})
  target_link_options(${name} PRIVATE ${ARG_OPTIONS} -sEXPORTED_FUNCTIONS=_${exports})
endfunction()

# Side modules are placed by js/wasm/side-module.ts when they start. `engine` and `rewrite` need the C++
# library, which a side module lacks, so they are programs with fixed addresses. Each has a region at the
# bottom of the memory for its variables and its stack, and the linker fails if they do not fit. `base` and
# the heap lie above the regions.
set(REGION_BYTES 393216)
set(REGION_COUNT 2)
# The maximum is a page short of 4 GiB, so that it fits a size_t.
set(PROGRAM_FLAGS --no-entry -sSTACK_SIZE=256KB -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4294901760)
set(HEAP_FLAGS -sINITIAL_HEAP=1MB -Wl,--wrap=emscripten_resize_heap)
# ProgramExports in js/wasm/embedded.ts.
set(PROGRAM_EXPORTS recover emscripten_stack_get_current _emscripten_stack_restore)

function(add_side_module name)
  link_module(${name}.wasm ${ARGN} OPTIONS -sSIDE_MODULE=2)
endfunction()

function(add_program file)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" REGION "")
  math(EXPR start "${ARG_REGION} * ${REGION_BYTES} + 1024")
  math(EXPR end "(${ARG_REGION} + 1) * ${REGION_BYTES}")
  link_module(${file} ${ARG_UNPARSED_ARGUMENTS} EXPORTS ${PROGRAM_EXPORTS}
    OPTIONS ${PROGRAM_FLAGS} -sIMPORTED_MEMORY -sMALLOC=none -sGLOBAL_BASE=${start} -sINITIAL_MEMORY=${end})
endfunction()

function(add_base_module name)
  math(EXPR start "${REGION_COUNT} * ${REGION_BYTES}")
  link_module(${name}.wasm ${ARGN} EXPORTS ${PROGRAM_EXPORTS} SHARED __stack_pointer
    OPTIONS ${PROGRAM_FLAGS} ${HEAP_FLAGS} -sGLOBAL_BASE=${start} -sALLOW_TABLE_GROWTH)
endfunction()

# Links a program with Embind and with the JavaScript libraries that follow its name.
function(use_embind name)
  list(TRANSFORM ARGN PREPEND ${CMAKE_SOURCE_DIR}/bindings/ OUTPUT_VARIABLE libraries)
  set(override ${CMAKE_SOURCE_DIR}/bindings/engine_start.js)
  set_property(TARGET ${name} APPEND PROPERTY LINK_DEPENDS ${libraries} ${override})
  list(TRANSFORM libraries PREPEND --js-library=)
  target_link_libraries(${name} PRIVATE embind)
  target_link_options(${name} PRIVATE ${libraries} --pre-js=${override} -sMODULARIZE
    # Keeps the names of imports and exports, so that the engine's glue also fits scanpad.wasm.
    -lexports.js
    # No eval, no Node imports and no waiting, so that any host can load it.
    -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT -sENVIRONMENT=web -sWASM_ASYNC_COMPILATION=0 -sFILESYSTEM=0
    -sINCOMING_MODULE_JS_API=wasmMemory)
endfunction()

set(MODULES base scan pad extrema image sequences engine rewrite)
foreach(name analysis ${MODULES})
  include(bindings/${name}.cmake)
endforeach()

# scanpad.wasm, for `init`, is the code of every module in one program. It starts with the engine's glue.
get_property(objects GLOBAL PROPERTY ALL_OBJECTS)
get_property(exports GLOBAL PROPERTY ALL_EXPORTS)
list(REMOVE_ITEM objects base_imports)
list(REMOVE_DUPLICATES objects)
link_module(scanpad.cjs OBJECTS ${objects} EXPORTS ${exports} OPTIONS ${PROGRAM_FLAGS} ${HEAP_FLAGS})
use_embind(scanpad host_library.js)

add_executable(write_abi bindings/write_abi.cc)
set_target_properties(write_abi PROPERTIES SUFFIX .cjs)
target_link_libraries(write_abi PRIVATE base_objects)
target_link_options(write_abi PRIVATE -O0)

set(EMBED ${CMAKE_SOURCE_DIR}/scripts/lib/embed-wasm.mjs)
add_custom_command(OUTPUT generated/scanpad.wasm DEPENDS ${MODULES} scanpad write_abi ${EMBED}
  COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR} ${EMBED} ${MODULES})
add_custom_target(generated ALL DEPENDS generated/scanpad.wasm)
