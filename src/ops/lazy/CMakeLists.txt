add_sources(ops HOT
  concat_expr.cc
  expr.cc
  map_expr.cc
  strided_view.cc)
