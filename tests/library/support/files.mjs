// A temporary folder and a loopback server, each of which lasts for one test.
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

/** A new folder that holds `files`, bytes by relative path. */
export function folderOf(context, files) {
  const folder = mkdtempSync(join(tmpdir(), "scanpad #é "));
  context.after(() => rmSync(folder, { recursive: true }));
  for (const [name, bytes] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), bytes);
  }
  return folder;
}

/**
 * Serves `files`, by relative path: bytes, or a function that answers by itself.
 * Gives its `url`, and a `log` with the `path` and the number of bytes `sent` for each request.
 */
export async function serve(context, files, { ranges = true } = {}) {
  const log = [];
  const server = createServer((request, response) => {
    const path = decodeURIComponent(request.url.split("?")[0].slice(1));
    const entry = { path, sent: 0 };
    log.push(entry);
    const file = files[path];
    if (typeof file === "function") return file(response);
    if (!file) return response.writeHead(404).end("<html>Not found</html>");

    const [, first, last] = (ranges && /^bytes=(\d+)-(\d*)$/.exec(request.headers.range)) || [];
    if (Number(first) >= file.length) return response.writeHead(416).end();
    const body = file.subarray(Number(first ?? 0), last ? Number(last) + 1 : undefined);
    entry.sent = body.length;
    const range = first && {
      "content-range": `bytes ${first}-${Number(first) + body.length - 1}/${file.length}`,
    };
    response.writeHead(first ? 206 : 200, { "content-length": body.length, ...range }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  context.after(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}/`, log };
}
