// Gives a generated module the functions that it calls: imports from the package, and copies from runtime.ts.
import { readFileSync } from "node:fs";

const IMPORTS = {
  scanpad: ["cumprod", "cumsum", "memoryUsage", "pad", "ScanpadError"],
  "scanpad/onnx": ["createNode"],
};

/** The compiled text of each function in runtime.ts, from its comment to its last brace, by name. */
const RUNTIME = new Map(
  Array.from(
    readFileSync(new URL("runtime.js", import.meta.url), "utf8")
      .replace(/\r|^export /gm, "")
      .replace(/^ {4,}/gm, (spaces) => spaces.slice(spaces.length / 2))
      .matchAll(/^\/\*\*.*?^function (\w+).*?^\}$/gms),
    ([source, name = ""]) => [name, source],
  ),
);

/** Every name that linking may declare. */
export const LIBRARY_NAMES = [...Object.values(IMPORTS).flat(), ...RUNTIME.keys()];

/** @param needs the functions that the model's own code calls */
export function link(needs: Iterable<string>): { imports: string[]; functions: string[] } {
  const all = new Set(needs);
  // Iteration also visits what is added on the way.
  for (const name of all) {
    for (const [callee] of RUNTIME.get(name)?.matchAll(/(?<!\.)\b\w+(?=\()/g) ?? []) all.add(callee);
  }
  const imports = Object.entries(IMPORTS).flatMap(([from, names]) => {
    const used = names.filter((name) => all.has(name));
    return used.length > 0 ? `import { ${used.join(", ")} } from "${from}";` : [];
  });
  return { imports, functions: [...RUNTIME].filter(([name]) => all.has(name)).map(([, source]) => source) };
}
