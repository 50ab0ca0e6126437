# padImage.
add_sources(image COLD
  src/image/direct.cc
  src/image/resizer.cc)
add_sources(image HOT
  src/image/converter.cc
  src/image/opencv.cc
  src/image/pillow.cc
  src/image/rows.cc
  src/image/stream.cc)
add_sources(image KERNEL
  src/image/kernels/colour.cc
  src/image/kernels/pixels.cc
  src/image/kernels/resize.cc)
add_sources(image COLD bindings/image.cc)

add_side_module(image OBJECTS image EXPORTS padImage)
