add_sources(image COLD
  direct.cc
  resizer.cc)
add_sources(image HOT
  converter.cc
  opencv.cc
  pillow.cc
  rows.cc
  stream.cc)

add_subdirectory(kernels)
