# padImage.
add_sources(image COLD
  src/direct/image.cc
  src/stream/image_resizer.cc)
add_sources(image HOT
  src/stream/image_converter.cc
  src/stream/image_opencv.cc
  src/stream/image_pillow.cc
  src/stream/image_rows.cc
  src/stream/image_stream.cc)
add_sources(image KERNEL
  src/kernels/image_colour.cc
  src/kernels/image_pixels.cc
  src/kernels/image_resize.cc)
add_sources(image COLD bindings/image.cc)

add_side_module(image OBJECTS image EXPORTS padImage)
