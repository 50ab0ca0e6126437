// scripts/packages.mjs writes this module from scanpad.wasm.
export declare const size: number;
export declare const packed: string;
