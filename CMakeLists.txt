# Under Emscripten this builds the wasm module; natively, the tests and fuzzers.
# scripts/cmake.mjs runs it with the pinned toolchain.
cmake_minimum_required(VERSION 3.28)
project(scanpad CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(TOOLCHAIN_PREFIX "" CACHE PATH "The conda prefix that holds Highway and GoogleTest")

# Only Highway's headers may be seen: the rest of that folder is for the native target.
file(MAKE_DIRECTORY ${CMAKE_BINARY_DIR}/highway)
file(CREATE_LINK ${TOOLCHAIN_PREFIX}/include/hwy ${CMAKE_BINARY_DIR}/highway/hwy SYMBOLIC)

file(GLOB_RECURSE SOURCES CONFIGURE_DEPENDS src/*.cc)
add_library(scanpad_core OBJECT ${SOURCES})
target_include_directories(scanpad_core PUBLIC src)
target_include_directories(scanpad_core SYSTEM PUBLIC ${CMAKE_BINARY_DIR}/highway)
target_compile_definitions(scanpad_core PUBLIC HWY_COMPILE_ONLY_STATIC)
# A fused multiply-add would give other bits natively than in wasm.
target_compile_options(scanpad_core PUBLIC -Wall -Wextra -Werror -Wno-pass-failed -ffp-contract=off)

if(NOT EMSCRIPTEN)
  add_subdirectory(tests/native)
  return()
endif()

target_compile_options(scanpad_core PUBLIC
  -Oz -msimd128 -fno-exceptions -fno-rtti -Wno-version-check -ffile-prefix-map=${CMAKE_SOURCE_DIR}=.)
target_compile_definitions(scanpad_core PUBLIC NDEBUG EMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES=0)

# Everything else is built for size. Loops that should be unrolled say so themselves.
file(GLOB KERNELS CONFIGURE_DEPENDS src/kernels/*.cc)
set_source_files_properties(${KERNELS} PROPERTIES COMPILE_OPTIONS "-O3;-fno-unroll-loops")
file(GLOB STREAMS CONFIGURE_DEPENDS src/stream/*.cc)
set_source_files_properties(${STREAMS} src/core/dims.cc src/ops/tiles.cc bindings/js_host.cc
  PROPERTIES COMPILE_OPTIONS -Os)

add_executable(scanpad bindings/exports.cc bindings/js_host.cc)
set_target_properties(scanpad PROPERTIES SUFFIX .mjs)
target_link_libraries(scanpad PRIVATE scanpad_core embind)
target_link_options(scanpad PRIVATE
  -O3 -msimd128 -fno-exceptions -fno-rtti -Wno-version-check --no-entry -Wl,--stack-first
  # Binaryen would merge the kernels into one function, which engines compile late and badly.
  -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=40
  # No eval, no Node imports, no TextDecoder and no waiting, so that any host can load it.
  -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT -sENVIRONMENT=web -sTEXTDECODER=0 -sWASM_ASYNC_COMPILATION=0
  -sMODULARIZE -sEXPORT_ES6 -sFILESYSTEM=0 -sINCOMING_MODULE_JS_API=onAbort,printErr
  -sEXPORTED_RUNTIME_METHODS=HEAPU8,intArrayFromString,stackSave,stackRestore
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sINITIAL_HEAP=1MB -sSTACK_SIZE=256KB)

add_executable(unpack bindings/unpack.cc)
set_target_properties(unpack PROPERTIES SUFFIX .wasm)
target_compile_options(unpack PRIVATE -O2 -fno-unroll-loops -fno-exceptions -Wall -Wextra -Werror -Wno-version-check)
target_link_options(unpack PRIVATE -O3 -Wno-version-check --no-entry -sALLOW_MEMORY_GROWTH -sINITIAL_HEAP=0)
