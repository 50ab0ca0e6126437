// Unpacks the embedded wasm, which is raw DEFLATE (RFC 1951) written six bits to a character.
//
// It is embedded compressed because webpack warns about any bundle over 250 kB. No host API can undo
// that here: DecompressionStream is asynchronous, and an AudioWorklet has neither it nor `atob`.
// The input is the build's own, so it is not validated.

/** A character's code is this plus its six bits, which are read from the lowest up. */
const FIRST_CHARACTER = 63;
const LONGEST_CODE = 15;
const END_OF_BLOCK = 256;
const CODE_LENGTH_ORDER = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];

/** A canonical Huffman code, as a table from the next bits of input to `symbol << 4 | length`. */
function huffmanTable(lengths: readonly number[]): Uint16Array {
  const longest = Math.max(...lengths);
  const table = new Uint16Array(1 << longest);
  for (let length = 1, code = 0; length <= longest; length++, code <<= 1) {
    for (let symbol = lengths.indexOf(length); symbol >= 0; symbol = lengths.indexOf(length, symbol + 1)) {
      let index = 0;
      for (let bit = 0; bit < length; bit++) index = (index << 1) | ((code >> bit) & 1);
      for (; index < table.length; index += 1 << length) table[index] = (symbol << 4) | length;
      code++;
    }
  }
  return table;
}

/** The `size` bytes that `text` holds. */
export function unpack(text: string, size: number): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(size);
  let written = 0;
  let position = 0;
  let held = 0;
  let heldCount = 0;

  /** Takes `count` bits, and leaves enough held for any code. */
  function take(count: number): number {
    const value = held & ((1 << count) - 1);
    held >>= count;
    for (heldCount -= count; heldCount < LONGEST_CODE + 1; heldCount += 6) {
      held |= ((text.charCodeAt(position++) - FIRST_CHARACTER) & 63) << heldCount;
    }
    return value;
  }

  function decode(table: Uint16Array): number {
    const entry = table[held & (table.length - 1)] as number;
    take(entry & 15);
    return entry >> 4;
  }

  function copyStoredBlock(): void {
    take((heldCount - 6 * position) & 7);
    const end = written + take(16);
    take(16);
    while (written < end) bytes[written++] = take(8);
  }

  function fixedLengths(): [number[], number[]] {
    return [Array<number>(288).fill(8).fill(9, 144, 256).fill(7, 256, 280), Array<number>(30).fill(5)];
  }

  function readLengths(): [number[], number[]] {
    const literalCount = take(5) + 257;
    const total = literalCount + take(5) + 1;
    const codeLengths = CODE_LENGTH_ORDER.map(() => 0);
    for (const symbol of CODE_LENGTH_ORDER.slice(0, take(4) + 4)) codeLengths[symbol] = take(3);

    const table = huffmanTable(codeLengths);
    const lengths: number[] = [];
    while (lengths.length < total) {
      const symbol = decode(table);
      if (symbol < 16) lengths.push(symbol);
      else if (symbol === 16) lengths.push(...Array(take(2) + 3).fill(lengths.at(-1)));
      else lengths.push(...Array(symbol === 17 ? take(3) + 3 : take(7) + 11).fill(0));
    }
    return [lengths.slice(0, literalCount), lengths.slice(literalCount)];
  }

  /** Lengths and distances are coded alike: `2 ** step` codes for each count of extra bits. */
  function withExtraBits(code: number, step: number): number {
    const extra = (code >> step) - 1;
    return extra <= 0 ? code : ((code - (extra << step)) << extra) + take(extra);
  }

  function inflateBlock([literalLengths, distanceLengths]: [number[], number[]]): void {
    const literals = huffmanTable(literalLengths);
    const distances = huffmanTable(distanceLengths);
    for (let symbol = decode(literals); symbol !== END_OF_BLOCK; symbol = decode(literals)) {
      if (symbol < END_OF_BLOCK) {
        bytes[written++] = symbol;
        continue;
      }
      const end = written + (symbol === 285 ? 258 : withExtraBits(symbol - 257, 2) + 3);
      let from = written - withExtraBits(decode(distances), 1) - 1;
      while (written < end) bytes[written++] = bytes[from++] as number;
    }
  }

  take(0);
  while (written < size) {
    const kind = take(3) >> 1;
    if (kind === 0) copyStoredBlock();
    else inflateBlock(kind === 1 ? fixedLengths() : readLengths());
  }
  return bytes;
}
