// TypeScript bindings for emscripten-generated code.  Automatically generated at compile time.
interface WasmModule {
  _recover(): void;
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
