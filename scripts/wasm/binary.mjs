// The sections of a wasm file that say what it imports, defines and exports.
// https://webassembly.github.io/spec/core/binary/modules.html

export const Kind = { function: 0, table: 1, memory: 2, global: 3 };
const Section = { type: 1, import: 2, function: 3, table: 4, global: 6, export: 7 };
const HEADER_BYTES = 8;

/**
 * @typedef {{ module: string, name: string, kind: number, type: number[] }} Import `type` is as it is encoded.
 * @typedef {{ name: string, kind: number, index: number }} Export
 * @typedef {{ parameters: number[], results: number[] }} Signature
 */

class Reader {
  at = 0;

  /** @param {Buffer} bytes */
  constructor(bytes) {
    this.bytes = bytes;
  }

  byte() {
    return this.bytes.readUInt8(this.at++);
  }

  /** @returns {number} */
  number() {
    const low = this.byte();
    return low < 128 ? low : low - 128 + 128 * this.number();
  }

  /** Bytes with their length in front. */
  sized() {
    const length = this.number();
    this.at += length;
    return this.bytes.subarray(this.at - length, this.at);
  }

  /**
   * @template T
   * @param {() => T} item
   */
  list(item) {
    return Array.from({ length: this.number() }, item);
  }

  /** The least size of a table or memory. */
  limits() {
    const [hasMost, least] = [this.byte(), this.number()];
    if (hasMost) this.number();
    return least;
  }
}

/** @type {(value: number) => number[]} */
export const leb = (value) =>
  value < 128 ? [value] : [128 + (value % 128), ...leb(Math.floor(value / 128))];
/** @type {(text: string) => number[]} */
const encodeName = (text) => [...leb(text.length), ...Buffer.from(text)];
/** @type {(items: number[][]) => Buffer} */
const encodeList = (items) => Buffer.from([...leb(items.length), ...items.flat()]);

export class WasmFile {
  /** @type {[id: number, content: Buffer][]} */
  #sections = [];
  #header;

  /** @param {Buffer} bytes */
  constructor(bytes) {
    this.#header = bytes.subarray(0, HEADER_BYTES);
    const file = new Reader(bytes.subarray(HEADER_BYTES));
    while (file.at < file.bytes.length) this.#sections.push([file.byte(), file.sized()]);

    /** @type {Import[]} */
    this.imports = this.#list(Section.import, (reader) => {
      const [module, name, kind] = [String(reader.sized()), String(reader.sized()), reader.byte()];
      const start = reader.at;
      if (kind === Kind.memory) reader.limits();
      else if (kind === Kind.function) reader.number();
      else throw new Error(`the import ${name} is neither a function nor a memory`);
      return { module, name, kind, type: [...reader.bytes.subarray(start, reader.at)] };
    });
    /** @type {Export[]} */
    this.exports = this.#list(Section.export, (reader) => ({
      name: String(reader.sized()),
      kind: reader.byte(),
      index: reader.number(),
    }));
  }

  /**
   * @template T
   * @param {number} id
   * @param {(reader: Reader) => T} item
   */
  #list(id, item) {
    const reader = new Reader(this.#sections.find(([each]) => each === id)?.[1] ?? Buffer.of(0));
    return reader.list(() => item(reader));
  }

  /** The size of each table that it defines. */
  tableSizes() {
    return this.#list(Section.table, (reader) => reader.byte() && reader.limits());
  }

  /** The first value of each global that it defines, all being small positive i32s. */
  globalValues() {
    return this.#list(Section.global, (reader) => {
      reader.at += ["type", "mutability", "i32.const"].length;
      const value = reader.number();
      reader.byte();
      return value;
    });
  }

  /** @returns {Signature[]} by function index */
  signatures() {
    const types = this.#list(Section.type, (reader) => {
      reader.byte();
      return { parameters: [...reader.sized()], results: [...reader.sized()] };
    });
    const imported = this.imports
      .filter(({ kind }) => kind === Kind.function)
      .map(({ type }) => new Reader(Buffer.from(type)).number());
    const defined = this.#list(Section.function, (reader) => reader.number());
    return [...imported, ...defined].map((index) => /** @type {Signature} */ (types[index]));
  }

  /** For a file that imports its table and globals instead. Their indices stay as they are. */
  dropTableAndGlobals() {
    this.#sections = this.#sections.filter(([id]) => id !== Section.table && id !== Section.global);
  }

  /** With `imports` and `exports` as they now are. */
  encode() {
    const changed = {
      [Section.import]: encodeList(
        this.imports.map(({ module, name, kind, type }) => [
          ...encodeName(module),
          ...encodeName(name),
          kind,
          ...type,
        ]),
      ),
      [Section.export]: encodeList(
        this.exports.map(({ name, kind, index }) => [...encodeName(name), kind, ...leb(index)]),
      ),
    };
    const sections = this.#sections.flatMap(([id, original]) => {
      const content = changed[id] ?? original;
      return [Buffer.from([id, ...leb(content.length)]), content];
    });
    return Buffer.concat([this.#header, ...sections]);
  }
}
