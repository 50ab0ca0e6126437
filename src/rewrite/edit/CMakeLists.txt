add_sources(rewrite COLD
  branches.cc
  declared_shapes.cc
  editor.cc
  external.cc
  scope.cc
  variants.cc)
