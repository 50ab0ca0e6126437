# How the wasm modules are compiled and linked. CMakeLists.txt says which libraries make each, and
# docs/architecture.md says how they fit together.

set(WASM_FLAGS -msimd128 -fno-exceptions -fno-rtti -Wno-version-check)
target_compile_options(scanpad_settings INTERFACE
  ${WASM_FLAGS} -fPIC -fvisibility-inlines-hidden -ffile-prefix-map=${CMAKE_SOURCE_DIR}=.)
target_compile_definitions(scanpad_settings INTERFACE NDEBUG EMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES=0)
target_link_options(scanpad_settings INTERFACE ${WASM_FLAGS} -O3
  # Binaryen would merge the kernels into one function, which engines compile late and badly.
  -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=40)

# The flags for each LEVEL of `add_sources`.
set(COLD_FLAGS -Oz)
set(HOT_FLAGS -Os)
# Loops that should be unrolled say so themselves.
set(KERNEL_FLAGS -O3 -fno-unroll-loops)
# The scans are vectorised by hand, and as fast at three quarters of the size. Strength reduction would
# take the constant offsets out of their loads and stores.
set(SCAN_KERNEL_FLAGS -Os -fno-unroll-loops -mllvm -disable-lsr)

# The library NAME is the target NAME_objects, since a module may have the same name.
function(add_sources name level)
  if(NOT TARGET ${name}_objects)
    add_library(${name}_objects OBJECT)
    target_link_libraries(${name}_objects PUBLIC scanpad_settings)
    set_target_properties(${name}_objects PROPERTIES CXX_VISIBILITY_PRESET hidden)
  endif()
  target_sources(${name}_objects PRIVATE ${ARGN})
  set_property(SOURCE ${ARGN} TARGET_DIRECTORY ${name}_objects APPEND PROPERTY COMPILE_OPTIONS ${${level}_FLAGS})
endfunction()

# Links `file`. The target is named after it, without the extension. It exports the functions that are marked
# SCANPAD_EXPORT or SCANPAD_SHARED.
#   LIBRARIES        the names that were given to add_sources
#   RUNTIME_EXPORTS  what it must also export of Emscripten's runtime and of the C and C++ libraries
function(link_module file)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "LIBRARIES;RUNTIME_EXPORTS;OPTIONS")
  cmake_path(GET file STEM name)
  cmake_path(GET file EXTENSION suffix)
  list(TRANSFORM ARG_LIBRARIES APPEND _objects)
  list(TRANSFORM ARG_RUNTIME_EXPORTS PREPEND _)
  list(JOIN ARG_RUNTIME_EXPORTS , exports)
  add_executable(${name})
  set_target_properties(${name} PROPERTIES SUFFIX ${suffix})
  target_link_libraries(${name} PRIVATE ${ARG_LIBRARIES})
  target_link_options(${name} PRIVATE ${ARG_OPTIONS} -sEXPORTED_FUNCTIONS=${exports})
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
set(PROGRAM_EXPORTS emscripten_stack_get_current _emscripten_stack_restore)

function(add_side_module name)
  link_module(${name}.wasm ${ARGN} OPTIONS -sSIDE_MODULE=2)
endfunction()

function(add_program file)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" REGION "")
  math(EXPR start "${ARG_REGION} * ${REGION_BYTES} + 1024")
  math(EXPR end "(${ARG_REGION} + 1) * ${REGION_BYTES}")
  link_module(${file} ${ARG_UNPARSED_ARGUMENTS} RUNTIME_EXPORTS ${PROGRAM_EXPORTS}
    OPTIONS ${PROGRAM_FLAGS} -sIMPORTED_MEMORY -sMALLOC=none -sGLOBAL_BASE=${start} -sINITIAL_MEMORY=${end})
endfunction()

function(add_base_module name)
  math(EXPR start "${REGION_COUNT} * ${REGION_BYTES}")
  link_module(${name}.wasm ${ARGN} RUNTIME_EXPORTS ${PROGRAM_EXPORTS} __stack_pointer
    OPTIONS ${PROGRAM_FLAGS} ${HEAP_FLAGS} -sGLOBAL_BASE=${start} -sALLOW_TABLE_GROWTH)
endfunction()

# Links a program with Embind, with the callbacks of host_imports.h, and with the JavaScript libraries that follow
# its name.
function(use_embind name)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS host_imports.h)
  file(STRINGS host_imports.h HOST_CALLBACKS REGEX "^SCANPAD_IMPORT")
  string(REGEX MATCHALL "host[A-Z][A-Za-z]*" HOST_CALLBACKS "${HOST_CALLBACKS}")
  configure_file(host_library.js host_library.js @ONLY)

  list(TRANSFORM ARGN PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/ OUTPUT_VARIABLE libraries)
  list(PREPEND libraries ${CMAKE_CURRENT_BINARY_DIR}/host_library.js)
  set(override ${CMAKE_CURRENT_SOURCE_DIR}/engine_start.js)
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

# The target `generated`, which writes the folder that becomes js/wasm/generated from these modules.
function(embed_modules)
  add_executable(write_abi write_abi.cc)
  set_target_properties(write_abi PROPERTIES SUFFIX .cjs)
  target_link_libraries(write_abi PRIVATE core_objects kernels_objects)
  target_link_options(write_abi PRIVATE -O0)

  set(script ${PROJECT_SOURCE_DIR}/scripts/lib/embed-wasm.mjs)
  set(folder ${PROJECT_BINARY_DIR}/generated)
  add_custom_command(OUTPUT ${folder}/scanpad.wasm DEPENDS ${ARGN} scanpad write_abi ${script}
    COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR} ${script} ${folder} ${ARGN})
  add_custom_target(generated ALL DEPENDS ${folder}/scanpad.wasm)
endfunction()
