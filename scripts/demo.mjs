// `npm run demo`: builds the demo page into web/dist/ and serves it on loopback.
import { join } from "node:path";
import { parseArgs } from "node:util";
import { ensureDependencies, requireFrom } from "./lib/dependencies.mjs";
import { ensureBuilt } from "./lib/dist.mjs";
import { fail, root } from "./lib/process.mjs";

const USAGE = `Usage: npm run demo -- [--port N] [--build]
  --port N   serve on port N, or on the next one that is free (default 4173)
  --build    only write the static files to web/dist/`;

function readOptions() {
  try {
    return parseArgs({
      options: {
        port: { type: "string", default: "4173" },
        build: { type: "boolean" },
        help: { type: "boolean" },
      },
    }).values;
  } catch (error) {
    return fail(`${/** @type {Error} */ (error).message}\n${USAGE}`);
  }
}

const options = readOptions();
if (options.help) {
  console.log(USAGE);
  process.exit(0);
}
const port = Number(options.port);
if (!/^\d+$/.test(options.port) || port > 65535) fail(`--port takes 0 to 65535, not "${options.port}"`);

ensureBuilt();
ensureDependencies("web");
const web = join(root, "web");
const vite = requireFrom("web", "vite");
const config = { root: web, logLevel: "warn" };
await vite.build(config);

if (options.build) {
  console.log("The demo page is in web/dist/");
} else {
  const server = await vite.preview({ ...config, preview: { host: "127.0.0.1", port } });
  console.log(`The demo page is at ${server.resolvedUrls.local[0]} (Ctrl+C stops it)`);
}
