find_package(GTest CONFIG REQUIRED)
include(GoogleTest)

# Parsing these would otherwise be half of the build.
set(STANDARD_HEADERS <algorithm> <array> <cmath> <memory> <span> <string> <unordered_map> <vector>)
target_precompile_headers(scanpad_core PRIVATE ${STANDARD_HEADERS})
target_compile_options(scanpad_core PRIVATE -fno-exceptions PUBLIC -fno-rtti)

file(GLOB SUPPORT CONFIGURE_DEPENDS support/*.cc)
add_library(test_support OBJECT ${SUPPORT})
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC scanpad_core)

file(GLOB_RECURSE TESTS CONFIGURE_DEPENDS *_test.cc)
add_executable(scanpad_tests ${TESTS})
target_link_libraries(scanpad_tests PRIVATE scanpad_core test_support GTest::gtest_main)
target_precompile_headers(scanpad_tests PRIVATE ${STANDARD_HEADERS} <gtest/gtest.h>)
gtest_discover_tests(scanpad_tests DISCOVERY_MODE PRE_TEST)

# Without optimisation, Highway's operations are function calls, and the sweeps take minutes.
if(NOT CMAKE_BUILD_TYPE)
  target_compile_options(scanpad_core PRIVATE -O1)
  target_compile_options(test_support PRIVATE -O1)
endif()

# A source's own options come last, so -Wextra does not turn this warning on again.
file(GLOB_RECURSE OWN_SOURCES CONFIGURE_DEPENDS *.cc)
set_source_files_properties(${OWN_SOURCES} PROPERTIES COMPILE_OPTIONS -Wno-missing-field-initializers)

if(NOT SCANPAD_SANITIZE)
  return()
endif()

# One build of the core serves the tests and the fuzzers: sanitized, and with libFuzzer's counters.
set(SANITIZERS -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
target_compile_options(scanpad_core
  PRIVATE ${SANITIZERS} -fsanitize=fuzzer-no-link
  PUBLIC -gline-tables-only -fno-omit-frame-pointer)
target_compile_definitions(scanpad_core PUBLIC _GLIBCXX_ASSERTIONS)
target_link_options(scanpad_core PUBLIC ${SANITIZERS} -fuse-ld=lld)

add_library(mutator OBJECT fuzz/mutate.cc fuzz/propose.cc fuzz/propose_foreign.cc)
target_link_libraries(mutator PUBLIC test_support)
foreach(fuzzer model_fuzzer tensor_fuzzer)
  add_executable(${fuzzer} fuzz/${fuzzer}.cc)
  target_link_libraries(${fuzzer} PRIVATE scanpad_core test_support mutator)
  target_link_options(${fuzzer} PRIVATE -fsanitize=fuzzer)
endforeach()
