# pad and padTo.
add_sources(pad COLD
  src/pad/direct.cc
  src/pad/plan.cc)
add_sources(pad HOT
  src/pad/small.cc
  src/pad/borders.cc
  src/pad/shuffle.cc
  src/pad/stream.cc
  src/pad/widening.cc)
add_sources(pad KERNEL src/kernels/rearrange.cc)
add_sources(pad_api HOT bindings/pad.cc)

add_side_module(pad OBJECTS pad pad_api
  EXPORTS pad planSmallPad smallPadInput smallPadResult smallPadFill padSmall
  SHARED
    _ZN7scanpad10IsLongFillERKNS_6SourceE
    _ZN7scanpad7Borders4FillENS_7ByteRefEmNS_4LoopE
    _ZN7scanpad7Borders5WriteERKNS_10PaddedAxisENS_7ByteRefENS_4LoopE
    _ZN7scanpad7BordersC1ERNS_4HostERKNS_9PadConfigERKNS_11DestinationE
    _ZN7scanpad7PlanPadERKNS_10PadRequestERNS_7PadPlanE
    _ZN7scanpad9FetchFillERNS_4HostERKNS_6SourceERNS_6TensorERNSt3__24spanIKhLm4294967295EEE
    _ZN7scanpad9RearrangeEPhPKhRKNS_11BytePatternENS_4LoopE
    _ZN7scanpad9StreamPadERNS_4HostERKNS_9PadConfigERKNS_6SourceENSt3__24spanIKxLm4294967295EEERKNS_11DestinationE)
