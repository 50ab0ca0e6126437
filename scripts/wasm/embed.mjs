// A wasm module as a JavaScript one, in the form that js/wasm/embedded.ts describes.
import { execFileSync } from "node:child_process";

/** Node has no LZMA, and Emscripten needs Python anyway. */
const COMPRESS = `
import lzma, sys
settings = dict(id=lzma.FILTER_LZMA1, preset=9 | lzma.PRESET_EXTREME, dict_size=1 << 20, lc=0, lp=0, pb=0)
sys.stdout.buffer.write(lzma.compress(sys.stdin.buffer.read(), lzma.FORMAT_RAW, filters=[settings]))
`;

const BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
/** In order of their codes, so that bindings/unpack.cc needs no table. */
const DIGITS = "0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[]^_`abcdefghijklmnop";

/** @param {Buffer} bytes */
function pack(bytes) {
  const text = execFileSync("python3", ["-c", COMPRESS], { input: bytes }).toString("base64");
  return Array.from(text, (digit) => DIGITS[Math.max(BASE64.indexOf(digit), 0)]).join("");
}

/**
 * @param {string} name
 * @param {Buffer} bytes
 * @param {string[]} needs the modules that it imports from
 */
export function embed(name, bytes, needs) {
  return `${needs.map((each) => `import ${each} from "./${each}.js";\n`).join("")}export default {
  name: "${name}",
  needs: [${needs.join(", ")}],
  size: ${bytes.length},
  packed: "${pack(bytes)}",
  exports: undefined,
};
`;
}
