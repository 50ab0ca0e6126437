// The page's end of one worker, which holds one model.
import { FieldError } from "../errors.js";
import type { ModelService, Reply, Request } from "./protocol.js";

export class ModelClient {
  readonly #worker = new Worker(new URL("./worker/main.ts", import.meta.url), { type: "module" });
  /** The worker answers in the order in which it is asked. */
  readonly #waiting: ((reply: Reply) => void)[] = [];

  constructor() {
    this.#worker.addEventListener("message", ({ data }: MessageEvent<Reply>) =>
      this.#waiting.shift()?.(data),
    );
    this.#worker.addEventListener("error", () => {
      for (const settle of this.#waiting.splice(0))
        settle({ message: "The worker that reads models has failed." });
    });
  }

  async call<Method extends keyof ModelService>(
    method: Method,
    ...args: Parameters<ModelService[Method]>
  ): Promise<Awaited<ReturnType<ModelService[Method]>>> {
    this.#worker.postMessage({ method, args } satisfies Request<Method>);
    const reply = await new Promise<Reply>((resolve) => this.#waiting.push(resolve));
    if ("result" in reply) return reply.result as Awaited<ReturnType<ModelService[Method]>>;
    throw reply.field ? new FieldError(reply.field, reply.message) : new Error(reply.message);
  }

  /** Gives back the wasm memory, which nothing else can. Calls under way never settle. */
  close(): void {
    this.#waiting.length = 0;
    this.#worker.terminate();
  }
}
