// A loaded model in the engine: running it on operands, and freeing it.

import { ScanpadError } from "../core/errors/error.js";
import { CallContext } from "../core/runtime/call-context.js";
import { perform } from "../core/runtime/runtime.js";
import type { Operand } from "../core/tensor/operand.js";
import { apartFromAll, checkOverlaps, copyOf } from "../core/tensor/overlap.js";
import { type Out, Target } from "../core/tensor/target.js";
import type { Tensor } from "../core/types.js";
import type { Model as EngineModel } from "../wasm/generated/glue.cjs";
import type { InterfaceJson, ProgramJson } from "./descriptions.js";
import { describe } from "./engine.js";

let finalizer: FinalizationRegistry<EngineModel> | undefined;

/** float16 outputs take the array class of the first float16 feed: Float16Array or Uint16Array. */
function isFloat16(feed: Operand | undefined): boolean {
  return feed?.type.name === "float16";
}

function isOrdinaryArray(feed: Operand | undefined): boolean {
  return !feed || !(feed.storage.allocation || Array.isArray(feed.storage.data));
}

export class Session {
  #model: EngineModel | undefined;
  /** Caches `#isAtMostOnePad`. */
  #onlyPads: boolean | undefined;

  /** Takes ownership of `model`. */
  constructor(
    model: EngineModel,
    readonly description: InterfaceJson,
  ) {
    this.#model = model;
    // Cloudflare Workers with an older compatibility date have no finalizers.
    finalizer ??= globalThis.FinalizationRegistry && new FinalizationRegistry((dropped) => dropped.delete());
    finalizer?.register(this, model, this);
  }

  /** The engine's model. Throws if it has been disposed. */
  live(): EngineModel {
    if (this.#model === undefined) throw new ScanpadError("disposed", "the model has been disposed");
    return this.#model;
  }

  /** Describes the nodes. Operands such as `pads` always include their values; other constants only if `inFull`. */
  program(inFull: boolean): ProgramJson {
    const model = this.live();
    return describe([], () => model.describe(inFull));
  }

  /** Runs on operands in the order of the inputs, and gives tensors in the order of the outputs. */
  run(given: readonly (Operand | undefined)[], outs: readonly (Out | undefined)[] = []): Tensor[] {
    const model = this.live();
    const { outputs, strings } = this.description;
    let overwritesFeed = checkOverlaps(outs, given);
    let feeds = outs.length > 0 ? apartFromAll(outs, given) : given;
    // A Pad cannot work in place. The engine would copy its feeds into the wasm memory, which never shrinks.
    if (overwritesFeed && feeds.every(isOrdinaryArray) && this.#isAtMostOnePad()) {
      feeds = feeds.map((feed) => feed && copyOf(feed));
      overwritesFeed = false;
    }
    const float16Feed = feeds.find(isFloat16);
    const targets = outputs.map((_, index) => new Target(outs[index], float16Feed));
    const hasEveryOutput = targets.every(({ out }) => out);
    const context = new CallContext(targets, feeds, strings);
    context.checkFeeds();
    perform(context, () => model.run(hasEveryOutput, overwritesFeed));
    return targets.map((target) => target.tensor(context));
  }

  #isAtMostOnePad(): boolean {
    this.#onlyPads ??=
      this.live().nodeCount() <= 1 && this.program(false).nodes.every(({ opType }) => opType === "Pad");
    return this.#onlyPads;
  }

  dispose(): void {
    finalizer?.unregister(this);
    this.#model?.delete();
    this.#model = undefined;
  }
}
