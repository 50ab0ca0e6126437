// WebKit behind the interface of puppeteer's Browser, which cannot drive it. One page is open at a time.
import { Page } from "./page.mjs";
import { startProxy } from "./proxy.mjs";
import { startSession } from "./session.mjs";

/** @param {string} driver the path of WebKitWebDriver */
export async function launchWebKit(driver) {
  let page;
  const proxy = await startProxy(() => page);
  const { command, version, close } = await startSession(driver, proxy.address).catch((error) => {
    proxy.close();
    throw error;
  });
  const firstWindow = await command("GET", "/window");

  async function closePage() {
    page = undefined;
    await command("DELETE", "/actions");
    await command("DELETE", "/window");
    await command("POST", "/window", { handle: firstWindow });
  }

  return {
    version: async () => `WebKit/${version}`,
    async newPage() {
      if (page) throw new Error("webkit: close the open page first");
      // A new tab would stay hidden, and get no animation frames.
      const { handle } = await command("POST", "/window/new", { type: "window" });
      await command("POST", "/window", { handle });
      page = new Page(command, closePage);
      return page;
    },
    close: () => close().finally(proxy.close),
  };
}
