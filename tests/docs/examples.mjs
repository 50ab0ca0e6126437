// Turns the ```js blocks of a Markdown page into programs that check the results in their comments:
//
//   cumsum([1, 2]); // => Float64Array [1, 3]
//   cumsum(x, { axis: 0 });
//   // => { type: "int32", data: Int32Array [1, 3],
//   //      dims: [2] }
//   cumsum(x, { axs: 0 }); // throws invalid-argument: part of the message
//
// The statement is an expression on one line, with or without console.log around it. A result is a
// JavaScript expression in which `Int32Array [1, 3]` stands for a typed array.

const CLAIM = /^( *)(\S.*);\s+\/\/ (=>|throws) (.+(?:\n *\/\/ {2}.+)*)/gm;
const LOOKS_LIKE_A_RESULT = /\/\/ *(=>|→|throws\b|[[{]|\w+Array\b *[[(]).*/;

const PRELUDE = 'import __assert from "node:assert/strict"; const __checked = new Set();';

/** The page's examples, as `{ line, code }`. */
export function findExamples(markdown) {
  const text = markdown.replaceAll("\r\n", "\n");
  return [...text.matchAll(/^( *)```(?:js|javascript)\n(.*?)^\1```$/gms)].map((match) => ({
    line: text.slice(0, match.index).split("\n").length,
    code: match[2],
  }));
}

function assertion(expression, kind, claim) {
  if (kind === "=>") {
    return `__assert.deepEqual(${expression}, ${claim.replace(/\b(\w+Array) (\[[^\]]*\])/g, "$1.from($2)")});`;
  }
  const [, code, part = ""] = claim.match(/^([\w-]+)(?:: (.*))?$/s);
  return (
    `__assert.throws(() => ${expression}, (error) => { __assert.equal(error.code, "${code}");` +
    ` __assert.ok(error.message.includes(${JSON.stringify(part)}), error.message); return true; });`
  );
}

/** A module that runs the example, and throws unless every claim in it was reached and held. */
export function toProgram(code) {
  let count = 0;
  const body = code.replace(CLAIM, (_, indent, statement, kind, lines) => {
    const expression = statement.replace(/^console\.log\((.*)\)$/, "$1");
    const claim = lines.replace(/\n *\/\/ +/g, " ");
    return `${indent}{ ${assertion(`(${expression})`, kind, claim)} __checked.add(${count++}); }`;
  });
  const unchecked = body.match(LOOKS_LIKE_A_RESULT);
  if (unchecked) throw new Error(`this result is not in a form that is checked: ${unchecked[0]}`);
  return `${PRELUDE}${body}\n__assert.equal(__checked.size, ${count}, "a result was never reached");\n`;
}

/** The example as a TypeScript module, line for line. A call that is shown to throw may be ill-typed on purpose. */
export function toTypeScript(code) {
  const blanked = code.replace(CLAIM, (claim, _indent, _statement, kind) =>
    kind === "throws" ? claim.replace(/.+/g, "") : claim,
  );
  return `${blanked}export {};\n`;
}
