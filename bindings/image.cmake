# padImage.
add_sources(image COLD src/direct/image.cc)
add_sources(image HOT
  src/stream/image_converter.cc
  src/stream/image_stream.cc)
add_sources(image KERNEL src/kernels/image_pixels.cc)
add_sources(image COLD bindings/image.cc)

add_side_module(image OBJECTS image EXPORTS padImage)
