// JSON as tokens. JSON.parse will not do for tensors: it rounds integers beyond 2^53, and refuses the
// NaN and Infinity that Python writes.
import { Failure } from "../common/errors.js";
import { excerpt } from "../common/text.js";

const [WORD, SPACE, MARK, QUOTE] = [0, 1, 2, 3];
/** The kind of each ASCII character. Any other is part of a word. */
const KINDS = Uint8Array.from({ length: 128 }, (_, code) => {
  const character = String.fromCharCode(code);
  return " \t\r\n".includes(character)
    ? SPACE
    : "[]{},:".includes(character)
      ? MARK
      : character === '"'
        ? QUOTE
        : WORD;
});

const MAX_NESTING = 100;

export class JsonScanner {
  /** The current token as it is written, with its quotes if it is a string. Empty at the end. */
  token = "";
  /** Where the current token starts. */
  offset = 0;
  readonly #text: string;

  constructor(text: string) {
    this.#text = text;
    this.moveTo(0);
  }

  /** Goes to the first token at or after `offset`. */
  moveTo(offset: number): void {
    this.offset = this.#endOf(SPACE, offset);
    const kind = this.#kindAt(this.offset);
    const end =
      kind === MARK ? this.offset + 1 : kind === QUOTE ? this.#endOfString() : this.#endOf(WORD, this.offset);
    this.token = this.#text.slice(this.offset, end);
  }

  advance(): void {
    this.moveTo(this.offset + this.token.length);
  }

  /** Steps over the current token if it is `token`. */
  accept(token: string): boolean {
    if (this.token !== token) return false;
    this.advance();
    return true;
  }

  expect(token: string, description = `"${token}"`): void {
    if (!this.accept(token)) throw this.unexpected(description);
  }

  /** Calls `readItem` for each item between two brackets, and counts them. */
  readItems(open: string, close: string, readItem: () => void): number {
    this.expect(open);
    if (this.accept(close)) return 0;
    let count = 0;
    do {
      if (this.token === close && count > 0) throw this.error(`JSON allows no comma before "${close}"`);
      readItem();
      count++;
    } while (this.accept(","));
    this.expect(close, `"," or "${close}"`);
    return count;
  }

  /** Calls `readValue` at each value of an object. */
  readMembers(readValue: (key: string, keyOffset: number) => void): void {
    const keys = new Set<string>();
    this.readItems("{", "}", () => {
      const [key, keyOffset] = [this.string(), this.offset];
      if (keys.has(key)) throw this.error(`${excerpt(key)} is given twice`);
      keys.add(key);
      this.advance();
      this.expect(":");
      readValue(key, keyOffset);
    });
  }

  /** Steps over a value of any kind. Only its brackets and commas are checked. */
  skipValue(depth = 0): void {
    if (depth > MAX_NESTING) throw this.error(`values are nested more than ${MAX_NESTING} deep`);
    if (this.token === "[") this.readItems("[", "]", () => this.skipValue(depth + 1));
    else if (this.token === "{") this.readMembers(() => this.skipValue(depth + 1));
    else {
      this.requireScalar();
      this.advance();
    }
  }

  requireScalar(): void {
    const first = this.token[0];
    const isMark = this.#kindAt(this.offset) === MARK && first !== "[";
    if (isMark || first === undefined || first === "#" || first === "/") throw this.unexpected("a value");
  }

  expectEnd(): void {
    this.expect("", "the end of the text");
  }

  /** The value of the current token, which must be a string. */
  string(): string {
    if (!this.token.startsWith('"')) throw this.unexpected("a string in double quotes");
    try {
      return JSON.parse(this.token);
    } catch {
      throw this.error("this string has a bad escape or a raw control character");
    }
  }

  unexpected(expected: string): Failure {
    if (/^(?:#|\/[/*])/.test(this.token)) return this.error("JSON allows no comments");
    const found = this.token.startsWith('"')
      ? `the string ${excerpt(this.token.slice(1, -1))}`
      : excerpt(this.token);
    return this.error(`expected ${expected}, but found ${this.token === "" ? "the end of the text" : found}`);
  }

  error(message: string, offset = this.offset): Failure {
    let [line, lineStart] = [1, 0];
    for (const { index, 0: lineEnd } of this.#text.slice(0, offset).matchAll(/\r\n?|\n/g)) {
      [line, lineStart] = [line + 1, index + lineEnd.length];
    }
    return new Failure(`line ${line}, column ${offset - lineStart + 1}: ${message}`);
  }

  /** Undefined at the end of the text. */
  #kindAt(offset: number): number | undefined {
    if (offset >= this.#text.length) return undefined;
    const code = this.#text.charCodeAt(offset);
    return code < KINDS.length ? KINDS[code] : WORD;
  }

  #endOf(kind: number, offset: number): number {
    while (this.#kindAt(offset) === kind) offset++;
    return offset;
  }

  #endOfString(): number {
    for (let index = this.offset + 1; index < this.#text.length; index++) {
      if (this.#text[index] === '"') return index + 1;
      if (this.#text[index] === "\\") index++;
    }
    throw this.error("this string is never closed");
  }
}
