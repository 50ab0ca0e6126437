# Under Emscripten this builds the wasm modules; natively, the tests and fuzzers.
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

add_library(scanpad_settings INTERFACE)
target_include_directories(scanpad_settings INTERFACE src)
target_include_directories(scanpad_settings SYSTEM INTERFACE ${CMAKE_BINARY_DIR}/highway)
# A fused multiply-add would give other bits natively than in wasm.
target_compile_options(scanpad_settings INTERFACE -Wall -Wextra -Werror -Wno-pass-failed -ffp-contract=off)

file(GLOB_RECURSE SOURCES CONFIGURE_DEPENDS src/*.cc)

if(EMSCRIPTEN)
  include(bindings/modules.cmake)
  return()
endif()

add_library(scanpad_core OBJECT ${SOURCES})
target_link_libraries(scanpad_core PUBLIC scanpad_settings)
target_compile_definitions(scanpad_core PUBLIC HWY_COMPILE_ONLY_STATIC)
add_subdirectory(tests/native)

# Only compiled, to show that src/ needs no more than Highway's portable target has.
add_library(scanpad_portable OBJECT EXCLUDE_FROM_ALL ${SOURCES})
set_target_properties(scanpad_portable PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_link_libraries(scanpad_portable PRIVATE scanpad_settings)
target_compile_definitions(scanpad_portable PRIVATE HWY_COMPILE_ONLY_EMU128 HWY_BROKEN_EMU128=0)
