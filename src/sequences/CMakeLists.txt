add_sources(sequences COLD direct.cc)
add_sources(sequences HOT stream.cc)
