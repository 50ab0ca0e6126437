// `npm start`: builds the package around the committed wasm, and runs the example.
import { ensureBuilt } from "./lib/dist.mjs";

ensureBuilt();
await import("../examples/integral-image.mjs");
