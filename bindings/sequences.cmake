# padSequences.
add_sources(sequences COLD src/direct/sequences.cc)
add_sources(sequences HOT src/stream/sequences_stream.cc)
add_sources(sequences COLD bindings/sequences.cc)

add_side_module(sequences OBJECTS sequences EXPORTS padSequences)
