// Answers the page's requests, one at a time and in order.
import { FieldError, messageOf } from "../../errors.js";
import type { Progress, Reply, Request } from "../protocol.js";
import { createService } from "./service.js";

const service = createService((fraction) => postMessage({ fraction } satisfies Progress));
let queue = Promise.resolve();

async function answer({ method, args }: Request): Promise<Reply> {
  try {
    return { result: await Reflect.apply(service[method], service, args) };
  } catch (error) {
    return { message: messageOf(error), field: error instanceof FieldError ? error.field : undefined };
  }
}

addEventListener("message", ({ data }: MessageEvent<Request>) => {
  queue = queue.then(async () => postMessage(await answer(data)));
});
