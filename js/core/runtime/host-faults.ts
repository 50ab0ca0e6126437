// Why a host cannot run the wasm.
import { ScanpadError } from "../errors/error.js";

/** Chrome before 115 compiles and instantiates only 4 KB synchronously in a page. */
export function refusesMainThread(cause: unknown): boolean {
  return /disallowed on the main thread/.test(String(cause));
}

export function startError(cause: unknown): ScanpadError {
  const refusal = (message: string) => new ScanpadError("unsupported", message, { cause });
  if (refusesMainThread(cause))
    return refusal(
      "this browser cannot start WebAssembly synchronously in a page; use Chrome 115 or later, or a Worker",
    );
  if (cause instanceof RangeError)
    return new ScanpadError("out-of-memory", "there is no room for a WebAssembly memory", { cause });
  const advice = "allow 'wasm-unsafe-eval', or import \"scanpad/scanpad.wasm\" and call init({ module })";
  return refusal(`this host cannot compile WebAssembly with SIMD (${cause}); ${advice}`);
}

/** WebKit 16.4 compiles SIMD and computes it wrongly. The failing instructions are unknown, so this tests the user agent. */
export function checkSimd(): void {
  if (!globalThis.navigator?.userAgent?.match(/(OS 16_4|Version\/16\.4)\D/)) return;
  throw new ScanpadError(
    "unsupported",
    "Safari and iOS 16.4 compute WebAssembly SIMD wrongly; use 16.5 or later",
  );
}
