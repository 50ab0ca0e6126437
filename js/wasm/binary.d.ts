// scripts/packages.mjs writes this module from scanpad.wasm and unpack.wasm.
export declare const size: number;
export declare const packed: string;
export declare const unpacker: number[];
