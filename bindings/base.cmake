# The module that owns the memory, the allocator and the code that all direct calls use.
add_sources(base COLD
  src/core/dtype.cc
  src/core/memory.cc
  src/core/operands.cc
  src/core/status.cc
  src/core/tensor.cc
  src/core/text.cc
  src/core/wider_types.cc)
add_sources(base HOT
  src/core/dims.cc
  src/host/transfer.cc)
add_sources(base KERNEL
  src/kernels/convert.cc
  src/kernels/copy.cc
  src/kernels/narrow.cc
  src/kernels/packing.cc)
add_sources(base_api COLD bindings/base.cc)
add_sources(host HOT bindings/js_host.cc)

add_base_module(base OBJECTS base base_api host
  EXPORTS mailbox workspace allocate deallocate reserveStatic usedBytes
    newBuffer allocateBuffer bufferAddress freeBuffer
  SHARED
    _ZN7scanpad10GatherRunsEPhPKhmPKjmNS_4LoopE
    _ZN7scanpad10WideTypeOfENS_5DTypeE
    _ZN7scanpad10WiderTypesENS_5DTypeE
    _ZN7scanpad11CopyStridedEPhPKhmNS_4LoopES3_
    _ZN7scanpad11DeliverSoleERNS_4HostERNS_6TensorE
    _ZN7scanpad13ShiftSymbolicExx
    _ZN7scanpad5FetchERNS_4HostENS_7ByteRefERNS_6TensorE
    _ZN7scanpad5ReplyERKNS_6StatusE
    _ZN7scanpad6BitsOfENS_5DTypeE
    _ZN7scanpad6Buffer8AllocateEyRS0_
    _ZN7scanpad6BufferD1Ev
    _ZN7scanpad6JsHost10ReadTensorEv
    _ZN7scanpad6JsHost8ReadListEm
    _ZN7scanpad6JsHost9workspaceEv
    _ZN7scanpad6JsHostC1Ev
    _ZN7scanpad6Status4FreeEv
    _ZN7scanpad6StatusC1ENS_4CodeEPKcSt16initializer_listINS_9FormatArgEE
    _ZN7scanpad6Tensor7SetDimsENSt3__24spanIKxLm4294967295EEE
    _ZN7scanpad6Tensor8AllocateEv
    _ZN7scanpad7ConvertENS_5DTypeES0_PKvPvm
    _ZN7scanpad7CountOfENSt3__24spanIKxLm4294967295EEE
    _ZN7scanpad7IntList13NormaliseAxesEm
    _ZN7scanpad7IntListC1ENSt3__24spanIKxLm4294967295EEE
    _ZN7scanpad7NamesOfEj
    _ZN7scanpad8PostDimsENSt3__24spanIKxLm4294967295EEE
    _ZN7scanpad8SameBitsENS_5DTypeES0_
    _ZN7scanpad8TransferERNS_4HostENS_7ByteRefES2_mNS_4LoopES3_
    _ZN7scanpad9CheckSizeENS_5DTypeENSt3__24spanIKxLm4294967295EEE
    _ZNK7scanpad6Tensor5countEv
    _ZNK7scanpad7IntList8containsEm
    _ZNSt3__212basic_stringIcNS_11char_traitsIcEENS_9allocatorIcEEED2Ev
    _ZdlPvm
    strlen)
