// The engine's wasm module, through Embind. bindings/engine.cc is the other side.

import { CallContext } from "../core/runtime/call-context.js";
import { base, HOST, linkWithGlue, perform, takeReply } from "../core/runtime/runtime.js";
import { classFor } from "../core/storage/arrays.js";
import { dataType } from "../core/storage/data-types.js";
import { onGrowth } from "../core/storage/memory.js";
import type { Status } from "../wasm/embedded.js";
import { engineModule } from "../wasm/engine.js";
import glue, { type HostFile, type MainModule } from "../wasm/generated/glue.cjs";

let started: MainModule | undefined;

function start(): MainModule {
  let bound!: MainModule & { _emscripten_notify_memory_growth(memoryIndex: number): void };
  const settings = {
    wasmMemory: base().memory,
    // The JavaScript files in bindings/ read `imports` and `instantiate`.
    imports: { ...HOST, ...base() },
    instantiate: (imports: Parameters<typeof linkWithGlue>[1]) => linkWithGlue(engineModule, imports),
  };
  perform(new CallContext(), () => {
    bound = glue.default(settings) as typeof bound;
    return 0;
  });
  // It is `base` that grows the memory, which detaches the glue's views too.
  onGrowth(() => bound._emscripten_notify_memory_growth(0));
  bound.setHashSecret(2 + Math.floor(Math.random() * 2 ** 30));
  return bound;
}

export function engine(): MainModule {
  started ??= start();
  return started;
}

/**
 * Calls the engine through `enter`, and returns the JSON that it replies with, parsed. `files` are registered as
 * the call's first arrays, and `enter` is given the first of them.
 */
export function describe<Description>(
  files: readonly Uint8Array[],
  enter: (engine: MainModule, file: HostFile) => Status,
  context = new CallContext(),
): Description {
  const bound = engine();
  const [array = 0] = files.map((file) => context.arrays.add(file, classFor(dataType("uint8"))));
  perform(context, () => enter(bound, { array, size: files[0]?.length ?? 0 }));
  return takeReply();
}
