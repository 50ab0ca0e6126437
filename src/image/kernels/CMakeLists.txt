add_sources(image KERNEL
  colour.cc
  pixels.cc
  resize.cc
  yuv.cc)
