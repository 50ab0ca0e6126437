// What WebDriver lacks: the console, uncaught errors, the requests, and scripts that run before a page's own.
// WebKit sends every request through this proxy, which adds one script to each page and passes on only
// what is for 127.0.0.1. The console of a worker is not heard.
import { once } from "node:events";
import { createServer, request as forward } from "node:http";
import { connect } from "node:net";
import { pipeline } from "node:stream";
import { buffer, json } from "node:stream/consumers";

/** On the page's own origin, so that a Content Security Policy lets it through. */
const OWN_PATH = "/__webkit-proxy";
const LOOPBACK = "127.0.0.1";

/** Runs in the page. A synchronous request keeps the order, and is not lost when the page is left. */
function recordEvents(path) {
  function send(type, text) {
    const request = new XMLHttpRequest();
    request.open("POST", path, false);
    request.send(JSON.stringify({ type, text }));
  }
  for (const type of ["log", "warn", "error"]) console[type] = (...values) => send(type, values.join(" "));
  console.assert = (isTrue, ...values) => isTrue || send("assert", values.join(" "));
  addEventListener("error", (event) => send("pageerror", event.message));
  addEventListener("unhandledrejection", (event) => send("pageerror", String(event.reason)));
  addEventListener("securitypolicyviolation", (event) =>
    send("error", `Content Security Policy: ${event.violatedDirective} blocked ${event.blockedURI}`),
  );
}

const withScript = (html) => html.replace(/^(<!doctype[^>]*>)?/i, `$1<script src="${OWN_PATH}"></script>`);

/** Passes a request on, and its answer back. Latin-1 keeps a page's bytes as they are. */
async function relay(request, response) {
  const upstream = forward(request.url, { method: request.method, headers: request.headers });
  response.on("close", () => upstream.destroy());
  const [answer] = await once(request.pipe(upstream), "response");
  const isPage =
    /^text\/html/.test(answer.headers["content-type"]) && /^text\/html/.test(request.headers.accept);
  if (!isPage) return pipeline(answer, response.writeHead(answer.statusCode, answer.headers), () => {});
  const { "content-length": _, ...headers } = answer.headers;
  const html = (await buffer(answer)).toString("latin1");
  response.writeHead(answer.statusCode, headers).end(withScript(html), "latin1");
}

/**
 * @param {() => { emit: Function, startScripts: string[] } | undefined} currentPage gets puppeteer's events
 */
export async function startProxy(currentPage) {
  const announce = (method, url) => currentPage()?.emit("request", { method: () => method, url: () => url });

  async function answer(request, response) {
    const { hostname, pathname } = new URL(request.url);
    if (pathname !== OWN_PATH) {
      if (pathname !== "/favicon.ico") announce(request.method, request.url);
      return hostname === LOOPBACK ? relay(request, response) : response.writeHead(403).end();
    }
    if (request.method === "GET") {
      const scripts = [`(${recordEvents})("${OWN_PATH}")`, ...(currentPage()?.startScripts ?? [])];
      const headers = { "content-type": "text/javascript; charset=utf-8", "cache-control": "no-store" };
      return response.writeHead(200, headers).end(scripts.join(";\n"));
    }
    const { type, text } = await json(request);
    if (type === "pageerror") currentPage()?.emit(type, new Error(text));
    else currentPage()?.emit("console", { type: () => type, text: () => text });
    response.end();
  }

  const server = createServer((request, response) =>
    answer(request, response).catch(() => response.destroy()),
  );
  // A WebSocket, such as that of Vite's dev server, asks for a tunnel.
  server.on("connect", ({ url }, socket) => {
    const [hostname, port] = url.split(":");
    if (hostname !== LOOPBACK) {
      announce("CONNECT", url);
      return socket.destroy();
    }
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    pipeline(socket, connect(port, LOOPBACK), socket, () => {});
  });
  await once(server.listen(0, LOOPBACK), "listening");
  return {
    address: `${LOOPBACK}:${server.address().port}`,
    close: () => server.close().closeAllConnections(),
  };
}
