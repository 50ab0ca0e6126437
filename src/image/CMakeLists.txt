add_sources(image COLD
  direct.cc
  resizer.cc)
add_sources(image HOT
  converter.cc
  convolved.cc
  nearest.cc
  opencv.cc
  rows.cc
  stream.cc
  yuv.cc)

add_subdirectory(kernels)
add_subdirectory(maps)
