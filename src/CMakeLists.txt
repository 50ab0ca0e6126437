# Each folder lists its sources with `add_sources(LIBRARY LEVEL FILE...)`, which the top CMakeLists.txt describes.
# A folder includes only the headers of those before it.
add_subdirectory(core)
add_subdirectory(kernels)
add_subdirectory(host)
add_subdirectory(scan)
add_subdirectory(pad)
add_subdirectory(image)
add_subdirectory(onnx)
add_subdirectory(ops)
add_subdirectory(graph)
add_subdirectory(rewrite)
