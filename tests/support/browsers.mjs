// Real browsers and a static server, for the tests and the benchmark.
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, resolve, sep } from "node:path";
import { requireFrom } from "../../scripts/lib/dependencies.mjs";
import { findProgram, root } from "../../scripts/lib/process.mjs";
import { ensureEnvironment } from "../../scripts/lib/toolchain.mjs";
import { launchWebKit } from "./webkit/browser.mjs";

/** @typedef {keyof typeof BROWSERS} BrowserName */

const CONDA_FIREFOX = join(root, ".toolchain", "firefox");

const BROWSERS = {
  chromium: {
    setting: "SCANPAD_CHROMIUM",
    programs: ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"],
    installed: ["/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"],
  },
  firefox: {
    setting: "SCANPAD_FIREFOX",
    programs: ["firefox", "firefox-esr"],
    installed: ["/Applications/Firefox.app/Contents/MacOS/firefox", join(CONDA_FIREFOX, "bin", "firefox")],
  },
  webkit: { setting: "SCANPAD_WEBKIT", programs: ["WebKitWebDriver"], installed: [] },
};

export const BROWSER_NAMES = /** @type {BrowserName[]} */ (Object.keys(BROWSERS));

const CHROMIUM_FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

/** Switches off the background connections that puppeteer's own profile leaves on. */
const FIREFOX_PREFERENCES = {
  "app.normandy.enabled": false,
  "browser.newtabpage.activity-stream.showSponsoredTopSites": false,
  "browser.region.network.url": "",
  "browser.region.update.enabled": false,
  "browser.safebrowsing.provider.mozilla.updateURL": "",
  "browser.topsites.contile.enabled": false,
  "datareporting.usage.uploadEnabled": false,
  "dom.push.connection.enabled": false,
  "extensions.blocklist.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "media.gmp-manager.updateEnabled": false,
  "messaging-system.rsexperimentloader.enabled": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.dns.disablePrefetch": true,
  "network.trr.mode": 5,
  "services.settings.server": "data:,#remote-settings-dummy/v1",
};

/** @type {Record<string, string>} */
const MIME_TYPES = {
  ".cjs": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".json": "application/json",
  ".map": "application/json",
  ".mjs": "text/javascript; charset=utf-8",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/**
 * The browser's program: from its setting, such as SCANPAD_FIREFOX, from PATH, or from .toolchain/.
 * @param {BrowserName} name
 * @returns {string | undefined}
 */
export function findBrowser(name) {
  const { setting, programs, installed } = BROWSERS[name];
  return process.env[setting] || (findProgram(programs) ?? installed.find((path) => existsSync(path)));
}

/** Where neither Chromium nor Firefox is installed, puts Firefox into .toolchain/, or brings it up to date. */
export function ensureSomeBrowser() {
  const program = findBrowser("chromium") ?? findBrowser("firefox");
  if (!program || program.startsWith(CONDA_FIREFOX)) ensureEnvironment("firefox");
}

/**
 * Starts a headless browser with an empty profile. The caller closes it.
 * @param {BrowserName} name
 * @param {{ flags?: string[], preferences?: Record<string, unknown> }} [options] `flags` are added to Chromium's
 *   command line, and `preferences` to Firefox's
 */
export async function launchBrowser(name, { flags = [], preferences = {} } = {}) {
  const executablePath = findBrowser(name);
  if (!executablePath) {
    throw new Error(
      `${BROWSERS[name].programs[0]} is not on PATH. Install it, or set ${BROWSERS[name].setting} to its program.`,
    );
  }
  if (name === "webkit") return launchWebKit(executablePath);

  const puppeteer = requireFrom("toolchain", "puppeteer-core");
  if (name === "firefox") {
    // Release builds ignore services.settings.server without this variable.
    const env = { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" };
    // conda-forge repacks Mozilla's build, which does not look for libraries in its own prefix.
    if (executablePath.startsWith(CONDA_FIREFOX)) env.LD_LIBRARY_PATH = join(CONDA_FIREFOX, "lib");
    const extraPrefsFirefox = { ...FIREFOX_PREFERENCES, ...preferences };
    return puppeteer.launch({ browser: "firefox", executablePath, headless: true, env, extraPrefsFirefox });
  }
  // Chromium's sandbox cannot start as root.
  const args = process.getuid?.() === 0 ? [...CHROMIUM_FLAGS, "--no-sandbox"] : [...CHROMIUM_FLAGS];
  args.push(...flags);
  return puppeteer.launch({ browser: "chrome", executablePath, headless: true, args });
}

/**
 * Serves a folder on a free loopback port. A path that ends in a slash gives its index.html.
 * @param {string} folder
 * @param {object} [options]
 * @param {Record<string, string>} [options.headers] sent with every response
 * @param {string} [options.prefix] the path to serve it under, such as "/some/path/"
 * @returns {Promise<{ url: string, close(): Promise<void> }>} `url` is the folder's, and ends in a slash
 */
export async function serveFolder(folder, { headers = {}, prefix = "/" } = {}) {
  const base = `/${prefix}/`.replace(/\/+/g, "/");
  const top = resolve(folder) + sep;

  /** @param {string} url */
  async function read(url) {
    const path = decodeURIComponent(new URL(url, "http://127.0.0.1").pathname);
    const file = join(top, path.slice(base.length), path.endsWith("/") ? "index.html" : "");
    if (!path.startsWith(base) || !file.startsWith(top)) throw new Error(`${path} is outside the folder`);
    return { body: await readFile(file), type: MIME_TYPES[extname(file)] ?? "application/octet-stream" };
  }

  const server = createServer((request, response) => {
    // Browsers ask for an icon unprompted, and log an error if there is none.
    const missing = request.url === "/favicon.ico" ? 204 : 404;
    read(request.url ?? "/").then(
      ({ body, type }) =>
        response
          .writeHead(200, { "content-type": type, "content-length": body.length, ...headers })
          .end(body),
      () => response.writeHead(missing, headers).end(),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());

  return {
    url: `http://127.0.0.1:${port}${base}`,
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
