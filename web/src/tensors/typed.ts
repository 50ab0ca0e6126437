// Makes a tensor of typed words, and says in the page's terms what does not fit its element type.
import type { Tensor } from "scanpad";
import { type ElementType, formatCells, isHalf, tensorOf } from "./elements.js";
import { coordinatesOf, formatList } from "./shape.js";
import type { TextTensor } from "./text.js";
import { isValue, scalarOf } from "./words.js";

/** The coordinates of a row-major index. In a ragged batch they are its sequence and its place there. */
export function placeOf(index: number, { dims, lengths }: Pick<TextTensor, "dims" | "lengths">): number[] {
  if (!lengths) return coordinatesOf(index, dims);
  let [row, column] = [0, index];
  while (column >= (lengths[row] ?? Infinity)) column -= lengths[row++] ?? 0;
  return [row, column];
}

function fits(type: ElementType, word: string): boolean {
  try {
    tensorOf(type, [1], [scalarOf(word)]);
    return true;
  } catch {
    return false;
  }
}

export function typedTensor(name: string, type: ElementType, text: TextTensor): Tensor {
  const { words, dims } = text;
  try {
    return tensorOf(type, dims, words.map(scalarOf));
  } catch (error) {
    const index = words.findIndex((word) => !fits(type, word));
    const word = words[index];
    if (word === undefined) throw error;
    const problem = isValue(word) ? `${word}, which ${type} cannot hold` : `"${word}", which is not a number`;
    throw new Error(`${name}${formatList(placeOf(index, text))} is ${problem}.`);
  }
}

/** Names the first word whose element would be shown as another number. */
export function roundingNotes(type: ElementType, words: readonly string[], noun = ""): string[] {
  const cells = formatCells(tensorOf(type, [words.length], words.map(scalarOf)));
  const exact = (word = "") => {
    const value = scalarOf(word);
    return typeof value === "bigint" ? `${value}` : `${Number(value)}`;
  };
  const index = words.findIndex((word, at) => exact(word) !== exact(cells[at]));
  if (index < 0) return [];
  const wider = /^-?\d+$/.test(words[index] ?? "") ? "int64" : isHalf(type) ? "float32" : "float64";
  return [
    `${type} rounds ${noun}${words[index]} to ${cells[index]}. For more digits, make Element type ${wider}.`,
  ];
}
