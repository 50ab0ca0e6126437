// What the checks need from the system: three browsers, and a compiler other than the pinned one.
import { spawnSync } from "node:child_process";
import { fail, findProgram, run } from "./process.mjs";

const has = (/** @type {string[]} */ ...programs) => findProgram(programs) !== undefined;

function hasGoogleTest() {
  return (
    spawnSync("g++", ["-E", "-x", "c++", "-o", "/dev/null", "-"], { input: "#include <gtest/gtest.h>" })
      .status === 0
  );
}

/** Installs whatever is missing with apt. If nothing is, it needs neither Debian nor root. */
export function ensureSystemPrograms() {
  const { SCANPAD_CHROMIUM, SCANPAD_FIREFOX, SCANPAD_WEBKIT } = process.env;
  const found = {
    chromium: SCANPAD_CHROMIUM || has("chromium"),
    "firefox-esr": SCANPAD_FIREFOX || has("firefox", "firefox-esr"),
    "webkit2gtk-driver": SCANPAD_WEBKIT || has("WebKitWebDriver"),
    xvfb: has("Xvfb"),
    "g++": has("g++"),
    make: has("make"),
    cmake: has("cmake"),
    git: has("git"),
    "libgtest-dev": hasGoogleTest(),
  };
  const missing = Object.entries(found).flatMap(([name, isThere]) => (isThere ? [] : [name]));
  if (missing.length === 0) return;
  if (!has("apt-get") || process.getuid?.() !== 0)
    fail(`Install these Debian packages, or your system's own of the same programs: ${missing.join(" ")}`);
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  run("apt-get", ["update", "-qq"]);
  run("apt-get", ["install", "-y", "-qq", "--no-install-recommends", ...missing], { env });
}
