// Reads the public interface out of an installed package's declaration files.
import { join } from "node:path";
import { requireFrom } from "../../scripts/lib/dependencies.mjs";

const ts = requireFrom("toolchain", "typescript");
const printer = ts.createPrinter({ removeComments: true, newLine: ts.NewLineKind.LineFeed });
const byName = (a, b) => (a.name < b.name ? -1 : Number(a.name > b.name));

/**
 * `exports` lists what the entry exports, as `{ name, isValue, summary, hasExample }`. `reached` has
 * the text of their declarations and of all in the package that those refer to, exported or not.
 */
export function readDeclarations(installed, entry) {
  const path = join(installed, entry);
  const program = ts.createProgram([path], { module: ts.ModuleKind.NodeNext, types: [], noLib: true });
  const checker = program.getTypeChecker();
  const original = (symbol) =>
    symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
  const symbols = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(path)));

  const reached = new Set();
  function reach(symbol) {
    const statements = (original(symbol).declarations ?? []).map(statementOf).filter(Boolean);
    for (const statement of statements.filter((each) => !reached.has(each))) {
      reached.add(statement);
      reachFrom(statement);
    }
  }
  function reachFrom(node) {
    const symbol = ts.isIdentifier(node) && checker.getSymbolAtLocation(node);
    if (symbol) reach(symbol);
    ts.forEachChild(node, reachFrom);
  }
  symbols.sort(byName).forEach(reach);

  const exports = symbols.map((symbol) => ({
    name: symbol.name,
    isValue: Boolean(original(symbol).flags & ts.SymbolFlags.Value),
    summary: ts.displayPartsToString(original(symbol).getDocumentationComment(checker)),
    hasExample: original(symbol)
      .getJsDocTags(checker)
      .some((tag) => tag.name === "example" && tag.text?.length > 0),
  }));
  return { exports, reached: [...reached].map(describe) };
}

/** The top-level statement that a declaration is, if it is one. */
function statementOf(declaration) {
  const statement = ts.isVariableDeclaration(declaration) ? declaration.parent.parent : declaration;
  return statement.parent && ts.isSourceFile(statement.parent) ? statement : undefined;
}

/** Without comments and `export`, so that moving a declaration to another file changes nothing. */
function describe(statement) {
  const text = printer.printNode(ts.EmitHint.Unspecified, statement, statement.getSourceFile());
  const { name } = statement.declarationList?.declarations[0] ?? statement;
  return { name: name.text, text: text.replace(/^(export )?(declare )?/, "") };
}

/** The text that pins an interface: the entries' exported names, then each declaration once. */
export function pinnedText(entries) {
  const lists = Object.entries(entries).map(([entry, { exports }]) => {
    const names = exports.map(({ name, isValue }) => `    ${isValue ? "" : "type "}${name},\n`);
    return `import {\n${names.join("")}} from "${entry}";`;
  });
  const declarations = Object.values(entries).flatMap(({ reached }) => reached);
  const texts = new Set(declarations.sort(byName).map(({ text }) => text));
  return `${[...lists, ...texts].join("\n\n")}\n`;
}
