add_sources(onnx COLD
  decode.cc
  encode.cc
  external_data.cc
  fields.cc
  splice.cc
  tensor_data.cc
  wire.cc)
