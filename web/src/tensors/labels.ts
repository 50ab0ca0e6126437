// Takes the headings off a pasted table, and the index off a pandas DataFrame.
import { isValue } from "./words.js";

const isName = (cell: string) => /^\p{L}/u.test(cell) && !isValue(cell);
const counts = (cells: readonly string[]) => cells.every((cell, index) => cell === `${index}`);

/**
 * `isIndented` says that the first line starts with spaces, where pandas leaves room for its index. That
 * index counts from 0, and so may the headings, so both could pass for values.
 */
export function withoutLabels(rows: string[][], isIndented: boolean): { rows: string[][]; notes: string[] } {
  const [top = [], ...body] = rows;
  const headings = top[0] === "" ? top.slice(1) : top;
  const firsts = body.map(([first = ""]) => first);
  const width = body[0]?.length ?? 0;
  const hasCorner = headings.length === width - 1;
  const areHeadings = headings.every(isName) || (hasCorner && counts(headings) && counts(firsts));
  if (width === 0 || headings.length === 0 || !areHeadings) return { rows, notes: [] };
  const areNamed = firsts.every((cell) => cell !== "" && !isValue(cell));
  if (width > 1 && (hasCorner || areNamed || (isIndented && counts(firsts)))) {
    const notes = ["The first row and the first column were taken for labels, and left out."];
    return { rows: body.map((row) => row.slice(1)), notes };
  }
  return { rows: body, notes: ["The first row was taken for headings, and left out."] };
}
