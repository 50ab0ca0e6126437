# padSequences.
add_sources(sequences COLD src/sequences/direct.cc)
add_sources(sequences HOT src/sequences/stream.cc)
add_sources(sequences COLD bindings/sequences.cc)

add_side_module(sequences OBJECTS sequences EXPORTS padSequences)
