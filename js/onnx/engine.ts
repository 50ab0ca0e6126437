// The engine's wasm module, through Embind. bindings/engine.cc is the other side.
import { classFor } from "../core/arrays.js";
import { CallContext } from "../core/call-context.js";
import { dataType } from "../core/data-types.js";
import { onGrowth } from "../core/memory.js";
import { base, linkWithGlue, perform, type Status, takeReply } from "../core/runtime.js";
import engineModule from "../wasm/generated/engine.js";
import startGlue, { type HostFile, type MainModule } from "../wasm/generated/glue.js";

let started: MainModule | undefined;

/** The settings are read by the files in bindings/glue. */
function start(): MainModule {
  const module = {
    wasmMemory: base().memory,
    instantiate: (imports: Parameters<typeof linkWithGlue>[1]) => linkWithGlue(engineModule, imports),
    onGrowth,
  };
  perform(new CallContext(), () => {
    startGlue(module);
    return 0;
  });
  const bound = module as unknown as MainModule;
  bound.setHashSecret(2 + Math.floor(Math.random() * 2 ** 30));
  return bound;
}

export function engine(): MainModule {
  started ??= start();
  return started;
}

/**
 * Makes a call that leaves a description, and gives that. `files` are registered with it as its first arrays, and
 * `enter` is given the first of them.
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
