// The Embind module: bindings/exports.cc as JavaScript sees it.

/** 0, or the number of an error code. Then `takeText` has the message. */
export type Status = number;
/** The address of a C++ object. */
export type Handle = number;

/** What the wasm calls back. bindings/js_host.cc has the other side. */
export interface Host {
  copy(
    to: number,
    toOffset: number,
    from: number,
    fromOffset: number,
    bytes: number,
    count: number,
    toStep: number,
    fromStep: number,
  ): void;
  /** Finds room for the result in the mailbox. Gives what that room holds, or -1. */
  open(index: number, finished: number): number;
  /** Puts a feed in the mailbox. Gives 0 if there is none. */
  feed(index: number): number;
}

export interface Settings extends Host {
  module: object;
  onAbort(): void;
  printErr(): void;
}

/** A file, a fill or an initial value is the host's array 1. A description is ASCII JSON, left as the text. */
export interface Exports {
  readonly HEAPU8: Uint8Array<ArrayBuffer>;
  intArrayFromString(text: string, withoutNull: true): number[];
  stackSave(): number;
  stackRestore(pointer: number): void;

  mailbox(): number;
  usedBytes(): number;
  /** Before any model is loaded. */
  setHashSecret(secret: number): void;
  takeText(): string;
  /** Gives the length of the text, and leaves its address in the mailbox. */
  locateText(): number;
  dropText(): void;
  /** Resets what a call that was unwound by an exception left set. */
  recover(): void;

  /** The input and the axes are in the mailbox. Flags: product, exclusive, reverse, sequential, includeInitial. */
  scan(flags: number, type: number, axisCount: number, hasInitial: boolean): Status;
  /** The input, the axes and the pads are in the mailbox. */
  pad(mode: number, axisCount: number, fillLength: number): Status;

  newBuffer(): Handle;
  /** Leaves the address in the mailbox. */
  allocate(buffer: Handle, bytes: number): Status;
  freeBuffer(buffer: Handle): void;

  newModel(): Handle;
  selectTensor(model: Handle, isOutput: boolean, name: string): void;
  /** The dims are the mailbox's list. */
  fixDims(model: Handle, input: string, rank: number): void;
  /** Flags: inputs selected, outputs selected, sequential. Describes the external ranges. */
  openModel(model: Handle, size: number, purpose: number, flags: number, maxBytes: number): Status;
  /** In place of opening and finishing. Describes all that inspection finds. */
  inspectModel(model: Handle, size: number, maxBytes: number): Status;
  /** The external ranges are the host's arrays, in order. Describes the model's interface. */
  finishModel(model: Handle): Status;
  describeModel(model: Handle, inFull: boolean): Status;
  runModel(model: Handle, hasEveryOutput: boolean, overwritesFeed: boolean): Status;
  freeModel(model: Handle): void;

  describeOperators(): Status;
  describeNode(size: number): Status;
  readTensor(size: number): Status;
}

export default function instantiate(settings: Settings): Exports;
