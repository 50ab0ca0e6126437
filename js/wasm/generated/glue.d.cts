// TypeScript bindings for emscripten-generated code.  Automatically generated at compile time.
interface WasmModule {
  __ZN7scanpad6JsHostC1Ev(_0: number): number;
  __ZN7scanpad6JsHost8ReadListEm(_0: number, _1: number, _2: number): void;
  __ZN7scanpad5ReplyERKNS_6StatusE(_0: number): number;
  __ZN7scanpad6Status4FreeEv(_0: number): void;
  __ZN7scanpad6BitsOfENS_5DTypeE(_0: number): number;
  __ZN7scanpad7NamesOfEj(_0: number, _1: number): void;
  __ZN7scanpad6BufferD2Ev(_0: number): number;
  __ZN7scanpad6Buffer8AllocateEyRS0_(_0: BigInt, _1: number): number;
  __ZN7scanpad6BufferD1Ev(_0: number): number;
  __ZN7scanpad6StatusC1ENS_4CodeEPKcSt16initializer_listINS_9FormatArgEE(_0: number, _1: number, _2: number, _3: number): number;
  __ZN7scanpad7IntListC2ENSt3__24spanIKxLm4294967295EEE(_0: number, _1: number): number;
  __ZN7scanpad7CountOfENSt3__24spanIKxLm4294967295EEE(_0: number): BigInt;
  __ZN7scanpad7IntList13NormaliseAxesEm(_0: number, _1: number): number;
  __ZNK7scanpad7IntList8containsEm(_0: number, _1: number): number;
  __ZN7scanpad6Tensor7SetDimsENSt3__24spanIKxLm4294967295EEE(_0: number, _1: number): void;
  __ZN7scanpad7IntListC1ENSt3__24spanIKxLm4294967295EEE(_0: number, _1: number): number;
  __ZN7scanpad6StatusC2ENS_4CodeEPKcSt16initializer_listINS_9FormatArgEE(_0: number, _1: number, _2: number, _3: number): number;
  __ZN7scanpad6Tensor8AllocateEv(_0: number): number;
  __ZN7scanpad9CheckSizeENS_5DTypeENSt3__24spanIKxLm4294967295EEE(_0: number, _1: number): number;
  __ZNK7scanpad6Tensor5countEv(_0: number): number;
  __ZN7scanpad10WiderTypesENS_5DTypeE(_0: number): number;
  __ZN7scanpad13ShiftSymbolicExx(_0: BigInt, _1: BigInt): BigInt;
  __ZN7scanpad10WideTypeOfENS_5DTypeE(_0: number): number;
  __ZN7scanpad8SameBitsENS_5DTypeES0_(_0: number, _1: number): number;
  __ZN7scanpad7ConvertENS_5DTypeES0_PKvPvm(_0: number, _1: number, _2: number, _3: number, _4: number): void;
  __ZN7scanpad11CopyStridedEPhPKhmNS_4LoopES3_(_0: number, _1: number, _2: number, _3: number, _4: number): void;
  __ZN7scanpad10GatherRunsEPhPKhmPKjmNS_4LoopE(_0: number, _1: number, _2: number, _3: number, _4: number, _5: number): void;
  __ZN7scanpad9RearrangeEPhPKhRKNS_11BytePatternENS_4LoopE(_0: number, _1: number, _2: number, _3: number): void;
  __ZN7scanpad12RearrangeTwoEPhPKhRKNS_11BytePatternEmRKNSt3__25arrayIhLm16EEENS_4LoopE(_0: number, _1: number, _2: number, _3: number, _4: number, _5: number): void;
  __ZN7scanpad8TransferERNS_4HostENS_7ByteRefES2_mNS_4LoopES3_(_0: number, _1: number, _2: number, _3: number, _4: number, _5: number): void;
  __ZN7scanpad5FetchERNS_4HostENS_7ByteRefERNS_6TensorE(_0: number, _1: number, _2: number): number;
  __ZN7scanpad11DeliverSoleERNS_4HostERNS_6TensorE(_0: number, _1: number): number;
  __ZN7scanpad6JsHostC2Ev(_0: number): number;
  __ZN7scanpad8PostDimsENSt3__24spanIKxLm4294967295EEE(_0: number): void;
  __ZN7scanpad6JsHost9workspaceEv(_0: number): number;
  __ZN7scanpad6JsHost10ReadTensorEv(_0: number, _1: number): void;
  _recover(): void;
  __ZN7scanpad9ScanBandsERKNS_8ScanKindERKNS_8ScanTileEPFvRKNS_4BandEEy(_0: number, _1: number, _2: number, _3: BigInt): void;
  __ZN7scanpad7PlanPadERKNS_10PadRequestERNS_7PadPlanE(_0: number, _1: number): number;
  __ZN7scanpad9FetchFillERNS_4HostERKNS_6SourceERNS_6TensorERNSt3__24spanIKhLm4294967295EEE(_0: number, _1: number, _2: number, _3: number): number;
  __ZN7scanpad9StreamPadERNS_4HostERKNS_9PadConfigERKNS_6SourceENSt3__24spanIKxLm4294967295EEERKNS_11DestinationE(_0: number, _1: number, _2: number, _3: number, _4: number): void;
  __ZN7scanpad7BordersC2ERNS_4HostERKNS_9PadConfigERKNS_11DestinationE(_0: number, _1: number, _2: number, _3: number): number;
  __ZN7scanpad7Borders5WriteERKNS_10PaddedAxisENS_7ByteRefENS_4LoopE(_0: number, _1: number, _2: number, _3: number): void;
  __ZN7scanpad7Borders4FillENS_7ByteRefEmNS_4LoopE(_0: number, _1: number, _2: number, _3: number): void;
  __ZN7scanpad7BordersC1ERNS_4HostERKNS_9PadConfigERKNS_11DestinationE(_0: number, _1: number, _2: number, _3: number): number;
  __emscripten_stack_restore(_0: number): void;
  _emscripten_stack_get_current(): number;
}

type EmbindString = ArrayBuffer|Uint8Array|Uint8ClampedArray|Int8Array|string;
export interface ClassHandle {
  isAliasOf(other: ClassHandle): boolean;
  delete(): void;
  deleteLater(): this;
  isDeleted(): boolean;
  // @ts-ignore - If targeting lower than ESNext, this symbol might not exist.
  [Symbol.dispose](): void;
  clone(): this;
}
export interface PurposeValue<T extends number> {
  value: T;
}
export type Purpose = PurposeValue<0>|PurposeValue<1>;

export interface Model extends ClassHandle {
  finish(): number;
  describe(inFull: boolean): number;
  run(hasEveryOutput: boolean, overwritesFeed: boolean): number;
  nodeCount(): number;
  open(file: HostFile): number;
  inspect(file: HostFile): number;
  selectInput(name: EmbindString): void;
  selectOutput(name: EmbindString): void;
  fixDims(input: EmbindString, rank: number): void;
}

export type HostFile = {
  array: number,
  size: number
};

export type LoadSettings = {
  purpose: Purpose,
  selectsInputs: boolean,
  selectsOutputs: boolean,
  sequential: boolean,
  maxBytes: number
};

interface EmbindModule {
  Purpose: {run: PurposeValue<0>, runUnfolded: PurposeValue<1>};
  Model: {
    new(_0: LoadSettings): Model;
  };
  describeOperators(): number;
  setHashSecret(secret: number): void;
  describeNode(file: HostFile): number;
  readTensor(file: HostFile): number;
}

export type MainModule = WasmModule & EmbindModule;
export default function MainModuleFactory (options?: unknown): MainModule;
