# pad and padTo.
add_sources(pad COLD
  src/direct/pad.cc
  src/stream/pad_plan.cc)
add_sources(pad HOT
  src/direct/small_pad.cc
  src/stream/pad_borders.cc
  src/stream/pad_shuffle.cc
  src/stream/pad_stream.cc
  src/stream/pad_widening.cc)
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
