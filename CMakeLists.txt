# Natively this builds the C++ and its tests; under Emscripten, the wasm modules. See CMakePresets.json.
cmake_minimum_required(VERSION 3.25)
project(scanpad CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
option(SCANPAD_SANITIZE "Build with Clang's sanitizers, and build the fuzzers" OFF)

add_library(scanpad_settings INTERFACE)
target_include_directories(scanpad_settings INTERFACE src)
target_compile_definitions(scanpad_settings INTERFACE $<$<NOT:$<BOOL:$<TARGET_PROPERTY:PORTABLE>>>:HWY_COMPILE_ONLY_STATIC>)
target_compile_options(scanpad_settings INTERFACE -Wall -Wextra
  # A new enumerator must not fall through a switch that does not know it.
  -Werror=switch
  $<$<CXX_COMPILER_ID:Clang,AppleClang>:-Wno-pass-failed>
  # The sources have attributes and loop hints for Clang, which builds the wasm.
  $<$<CXX_COMPILER_ID:GNU>:-Wno-attributes -Wno-unknown-pragmas -Wno-missing-field-initializers>
  # A fused multiply-add would give other bits natively than in wasm.
  -ffp-contract=off)

# Each of the two builds below defines `add_sources(LIBRARY LEVEL FILE...)`, with which src/ lists its files.
# LIBRARY is what bindings/CMakeLists.txt links into modules. LEVEL says how often the code runs, and so whether
# the wasm build optimises it for size or for speed:
#   COLD                 once a call, or once a load
#   HOT                  once a tile
#   KERNEL, SCAN_KERNEL  for each element
if(EMSCRIPTEN)
  # The kernels need only Highway's headers, so a native install serves. -idirafter keeps the native
  # headers beside them from hiding Emscripten's.
  find_path(HWY_INCLUDE_DIR hwy/highway.h NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  target_compile_options(scanpad_settings INTERFACE -idirafter${HWY_INCLUDE_DIR})
  include(bindings/wasm.cmake)
  add_subdirectory(src)
  add_subdirectory(bindings)
  return()
endif()

# With one static target, Highway is headers alone.
find_package(hwy 1.1 CONFIG REQUIRED)
target_include_directories(scanpad_settings SYSTEM INTERFACE $<TARGET_PROPERTY:hwy::hwy,INTERFACE_INCLUDE_DIRECTORIES>)

add_library(scanpad_core OBJECT)
target_link_libraries(scanpad_core PUBLIC scanpad_settings)

# Only compiled, to show that the kernels, which alone use Highway, need no more than its portable target has.
add_library(scanpad_portable OBJECT EXCLUDE_FROM_ALL)
set_target_properties(scanpad_portable PROPERTIES PORTABLE ON EXPORT_COMPILE_COMMANDS OFF)
target_link_libraries(scanpad_portable PRIVATE scanpad_settings)
target_compile_definitions(scanpad_portable PRIVATE HWY_COMPILE_ONLY_EMU128 HWY_BROKEN_EMU128=0)

# Natively all libraries are one.
function(add_sources library level)
  target_sources(scanpad_core PRIVATE ${ARGN})
  if(level MATCHES KERNEL)
    target_sources(scanpad_portable PRIVATE ${ARGN})
  endif()
  if(SCANPAD_SANITIZE AND level MATCHES KERNEL)
    # Tracing comparisons helps a fuzzer through a parser, and only slows a loop over elements.
    set_source_files_properties(${ARGN} TARGET_DIRECTORY scanpad_core
      PROPERTIES COMPILE_OPTIONS -fno-sanitize-coverage=trace-cmp)
  endif()
endfunction()
add_subdirectory(src)

enable_testing()
add_subdirectory(tests/native)
