// The page's end of one worker, which holds one model.
import { FieldError } from "../errors.js";
import type { ModelService, Progress, Reply, Request } from "./protocol.js";

type Method = keyof ModelService;
type Result<Name extends Method> = Awaited<ReturnType<ModelService[Name]>>;

interface Pending {
  readonly settle: (reply: Reply) => void;
  /** Only a `save` has this. */
  readonly onProgress?: (fraction: number) => void;
}

export class ModelClient {
  readonly #worker = new Worker(new URL("./worker/main.ts", import.meta.url), { type: "module" });
  /** The worker answers in the order in which it is asked. */
  readonly #pending: Pending[] = [];
  #isClosed = false;

  constructor() {
    this.#worker.addEventListener("message", ({ data }: MessageEvent<Reply | Progress>) => {
      if ("fraction" in data) this.#pending[0]?.onProgress?.(data.fraction);
      else this.#receive(data);
    });
    this.#worker.addEventListener("error", () => {
      while (this.#pending.length > 0) this.#receive({ message: "The worker that reads models has failed." });
    });
  }

  call<Name extends Method>(method: Name, ...args: Parameters<ModelService[Name]>): Promise<Result<Name>> {
    return this.#send({ method, args });
  }

  /** Unlike other calls, this one finishes even if the client is closed meanwhile. */
  save(args: Parameters<ModelService["save"]>, onProgress: (fraction: number) => void): Promise<File> {
    return this.#send({ method: "save", args }, onProgress);
  }

  /** Ends the worker, which frees its wasm memory, as soon as no `save` is pending. Other calls never settle. */
  close(): void {
    this.#isClosed = true;
    if (!this.#pending.some(({ onProgress }) => onProgress)) this.#worker.terminate();
  }

  async #send<Name extends Method>(
    request: Request<Name>,
    onProgress?: Pending["onProgress"],
  ): Promise<Result<Name>> {
    this.#worker.postMessage(request);
    const reply = await new Promise<Reply>((settle) => this.#pending.push({ settle, onProgress }));
    if ("result" in reply) return reply.result as Result<Name>;
    throw reply.field ? new FieldError(reply.field, reply.message) : new Error(reply.message);
  }

  #receive(reply: Reply): void {
    const pending = this.#pending.shift();
    if (!this.#isClosed || pending?.onProgress) pending?.settle(reply);
    if (this.#isClosed) this.close();
  }
}
