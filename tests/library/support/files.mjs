// A temporary folder and a loopback server, each of which lasts for one test.
import { createHash } from "node:crypto";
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

export const etagOf = (file) => `"${createHash("sha1").update(file).digest("hex")}"`;

/** An answer for `serve` that sends a file as a static server does. A header that is null is left out. */
export function sending(file, { ranges = true, headers } = {}) {
  return (response, request) => {
    const [, first, last] = (ranges && /^bytes=(\d+)-(\d*)$/.exec(request.headers.range)) || [];
    const body = file.subarray(Number(first ?? 0), last ? Number(last) + 1 : undefined);
    const status = !first ? 200 : body.length > 0 ? 206 : 416;
    const range = status === 206 ? `bytes ${first}-${Number(first) + body.length - 1}/${file.length}` : null;
    const own = { "content-length": body.length, "content-range": range, etag: etagOf(file) };
    const all = Object.entries({ ...own, ...headers });
    response.writeHead(status, Object.fromEntries(all.filter(([, text]) => text !== null))).end(body);
    return body.length;
  };
}

/**
 * Serves `files`, by relative path: bytes, or a function of the response and the request that answers by itself.
 * Gives its `url`, and a `log` with the `path`, the `headers` and the number of bytes `sent` for
 * each request.
 */
export async function serve(context, files, { ranges = true } = {}) {
  const log = [];
  const server = createServer((request, response) => {
    const path = decodeURIComponent(request.url.split("?")[0].slice(1));
    const entry = { path, headers: request.headers, sent: 0 };
    log.push(entry);
    const file = files[path];
    if (typeof file === "function") file(response, request);
    else if (file) entry.sent = sending(file, { ranges })(response, request);
    else response.writeHead(404).end("<html>Not found</html>");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  context.after(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}/`, log };
}
