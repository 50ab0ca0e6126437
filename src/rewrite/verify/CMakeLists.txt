add_sources(rewrite COLD
  probes.cc
  verify.cc)
