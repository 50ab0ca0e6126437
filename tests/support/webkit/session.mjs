// A WebDriver session of WebKitGTK's MiniBrowser. It has no headless mode, so it gets a screen of its own.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const START_MS = 30_000;
const SCRIPT_MS = 600_000;

/**
 * With no window manager, the focus is under the pointer, which rests in the middle of the screen. On a
 * small screen that is inside even a narrow window, and a window may be larger than the screen.
 */
const SCREEN = "320x480x24";

/** The toolbar would otherwise keep the window wider than a phone. */
const NARROW_TOOLBAR = "* { min-width: 0; padding: 0; margin: 0; border-width: 0; }";

const SETTINGS = {
  GDK_BACKEND: "x11",
  // Safari gives an isolated page SharedArrayBuffer. WebKitGTK does so only when asked.
  JSC_useSharedArrayBuffer: "1",
  // The screen has no GPU, and an emulated one is slow.
  WEBKIT_DISABLE_COMPOSITING_MODE: "1",
  WEBKIT_SKIA_ENABLE_CPU_RENDERING: "1",
};

async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Sends one WebDriver command, and gives its value. */
async function send(method, url, body) {
  const response = await fetch(url, { method, body: method === "POST" ? JSON.stringify(body ?? {}) : null });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`webkit: ${new URL(url).pathname}: ${value.error} ${value.message}`);
  return value;
}

async function whenListening(url) {
  const deadline = Date.now() + START_MS;
  while (!(await send("GET", `${url}/status`).catch(() => false))) {
    if (Date.now() > deadline) throw new Error("WebKitWebDriver did not start");
    await sleep(50);
  }
}

/**
 * @param {string} driver the path of WebKitWebDriver
 * @param {string} httpProxy the host and port that every request goes through
 */
export async function startSession(driver, httpProxy) {
  const home = mkdtempSync(join(tmpdir(), "scanpad-webkit-"));
  const children = [];
  function stop() {
    process.off("exit", stop);
    for (const child of children) child.kill();
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  }
  process.on("exit", stop);

  async function start(program, args, options) {
    const child = spawn(program, args, options);
    children.unshift(child);
    await once(child, "spawn");
    return child;
  }

  try {
    mkdirSync(join(home, "gtk-3.0"));
    writeFileSync(join(home, "gtk-3.0", "gtk.css"), NARROW_TOOLBAR);
    const screen = await start("Xvfb", ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", SCREEN], {
      stdio: ["ignore", "pipe", "ignore"],
    });
    const [display] = await once(screen.stdout, "data", { signal: AbortSignal.timeout(START_MS) });

    const port = await freePort();
    const folders = { XDG_CONFIG_HOME: home, XDG_CACHE_HOME: home, XDG_DATA_HOME: home };
    const env = { ...process.env, ...folders, ...SETTINGS, DISPLAY: `:${Number(display)}` };
    await start(driver, [`--port=${port}`, "--host=127.0.0.1"], { env, stdio: "ignore" });
    const url = `http://127.0.0.1:${port}`;
    await whenListening(url);

    const proxy = { proxyType: "manual", httpProxy, sslProxy: httpProxy };
    const alwaysMatch = { proxy, timeouts: { script: SCRIPT_MS } };
    const { sessionId, capabilities } = await send("POST", `${url}/session`, {
      capabilities: { alwaysMatch },
    });
    const command = (method, path, body) => send(method, `${url}/session/${sessionId}${path}`, body);
    return {
      command,
      version: capabilities.browserVersion,
      close: () => command("DELETE", "").finally(stop),
    };
  } catch (error) {
    stop();
    throw error;
  }
}
