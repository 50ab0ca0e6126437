add_sources(graph COLD
  check.cc
  drop.cc
  evaluate.cc
  fold.cc
  functions.cc
  link.cc
  plan.cc
  select.cc
  sort.cc
  stored.cc)
