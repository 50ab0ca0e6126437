// What other programs put on the clipboard is read as what it showed there, or refused.
import assert from "node:assert/strict";
import { test } from "node:test";
import { importSource } from "./source.mjs";

const { readBatch, readStrings, readTensor, tableIn, writeTensor } = await importSource("tensors/text.ts");
const { NO_FORMAT } = await importSource("tensors/table.ts");
const { scalarOf } = await importSource("tensors/words.ts");

const PASTED = { ...NO_FORMAT, pasted: "1" };

const GRID = [
  [2, 3],
  [1, 2, 3, 4, 5, 6],
];
const FRAME = [
  [2, 2],
  [5, 6, 7, 8],
];
const LABELS = { labelRows: "1", labelColumns: "1" };

/**
 * Each has a name, the text, and its dims and values. Then come the type and note that it must bring, and the
 * `format` that the visitor has to give, without which the text must be refused. All but "typed" are pasted.
 */
// biome-ignore format: a table
const READ = [
  ["typed: spaces", "1 2 3\n4 5 6", GRID],
  ["typed: commas, and trailing ones", "1, 2, 3,\n4, 5, 6,\n", GRID],
  ["typed: semicolons", "1;2;3\n4; 5; 6;", GRID],
  ["typed: planes", "\n1 2\n\n\n3 4\n\n", [[2, 1, 2], [1, 2, 3, 4]]],
  ["typed: signs and exponents", "\u22121 +2 .5 1e3 -inf NaN", [[6], [-1, 2, 0.5, 1000, -Infinity, NaN]]],
  ["typed: a space between hundreds", "1 200\n2 300", [[2, 2], [1, 200, 2, 300]]],
  ["typed: three decimals", "1.234 5.678", [[2], [1.234, 5.678]]],
  ["typed: commas without spaces", "1,200\n2,5", [[2, 2], [1, 200, 2, 5]]],
  ["typed: commas and spaces", "1,5 2 , 3", [[4], [1, 5, 2, 3]]],
  ["typed: nothing", " \n", [[0], []]],
  ["CSV", "1,2,3\r\n4,5,6\r\n", GRID],
  ["CSV: headings", "a,b,c\n1,2,3\n4,5,6", GRID, { format: { labelRows: "1" } }],
  ["CSV: brackets in headings", "Price(USD),Time [s],c\n1,2,3\n4,5,6", GRID, { format: { labelRows: "1" } }],
  ["CSV: a title, notes and totals", 'Sales\n\na,note,b\n5,"x, y",6\n7,,8\n12,Total,14', FRAME, { format: { labelRows: "1 3 6", labelColumns: "2" } }],
  ["CSV: quotes", '\ufeff"1","2","3"\n"4","5","6"\n,,\n', GRID],
  ["CSV: quoted thousands", '"1,200.50",1.200', [[2], [1200.5, 1.2]], { note: /1200\.50/ }],
  ["CSV: three decimals", "1.200, 950", [[2], [1.2, 950]]],
  ["CSV: German", "1,5;2,5", [[2], [1.5, 2.5]], { note: /1,5 was read as 1\.5/ }],
  ["CSV: two columns", "1,200\n2,300", [[2, 2], [1, 200, 2, 300]], { format: { separator: "commas" } }],
  ["a column of thousands", "1,200\n2,300", [[2], [1200, 2300]], { format: { separator: "lines", decimal: "point" }, note: /as 1200/ }],
  ["a column of decimal commas", "1,5\n2,5", [[2], [1.5, 2.5]], { format: { decimal: "comma" }, note: /as 1\.5/ }],
  ["a column with one decimal comma", "1,5\n2", [[2], [1.5, 2]], { format: { separator: "lines" }, note: /as 1\.5/ }],
  ["thousands between spaces", "1,200.50 20.25", [[2], [1200.5, 20.25]], { note: /1200\.50/ }],
  ["Excel: a block", "\ufeff1\t2\t3\r\n4\t5\t6\r\n", GRID],
  ["Excel: a column", "1\r\n2\r\n", [[2], [1, 2]]],
  ["Excel: thousands", "1,200.50\t20.25\t3.00\r\n2,400.00\t1.50\t6.00\r\n", [[2, 3], [1200.5, 20.25, 3, 2400, 1.5, 6]], { note: /1,200\.50 was read as 1200\.50/ }],
  ["Excel: whole thousands beside millions", "1,200\t1,000,000", [[2], [1200, 1e6]], { note: /1200/ }],
  ["Excel: accounting", " $1,200.50 \t $(20.25)\t-$3.00", [[3], [1200.5, -20.25, -3]], { note: /1200\.50/ }],
  ["Excel: a column of money", "$1,200.50\r\n$20.25\r\n", [[2], [1200.5, 20.25]], { note: /1200\.50/ }],
  ["Excel: an accounting column", " $ 12.00 \r\n $ (7.50)\r\n", [[2], [12, -7.5]], { note: /as 12\.00/ }],
  ["Excel: a column of whole euros", "1 200 €\r\n7 €\r\n", [[2], [1200, 7]], { note: /as 1200/ }],
  ["a column with spaces in thousands", "1 200,5\n2 300,25", [[2], [1200.5, 2300.25]], { format: { separator: "lines" }, note: /as 1200\.5/ }],
  ["Excel: scientific and truth", "1.70E+09\tTRUE", [[2], [1.7e9, true]]],
  ["Excel: German", "1.200,50\t1.200\t3 €", [[3], [1200.5, 1200, 3]], { note: /1\.200,50 was read as 1200\.50/ }],
  ["Excel: decimal commas", "1,5\t2,250\t1,50E+02", [[3], [1.5, 2.25, 150]], { note: /1,5 was read as 1\.5/ }],
  ["Excel: French", "1\u202f200,5\t2\u00a0300", [[2], [1200.5, 2300]], { note: /1200\.5/ }],
  ["Excel: a French column", "1\u00a0200\r\n2\u00a0300\r\n", [[2], [1200, 2300]], { note: /as 1200/ }],
  ["Excel: Swiss and Indian", "1'200.5\t1,00,000", [[2], [1200.5, 100000]], { note: /1200\.5/ }],
  ["Sheets: spaces in thousands", "1 200\t2 300", [[2], [1200, 2300]], { note: /1 200 was read as 1200/ }],
  ["Sheets: three decimals", "1.200\t950", [[2], [1.2, 950]], { format: { decimal: "point" } }],
  ["Sheets: German thousands", "1.200\n950", [[2], [1200, 950]], { format: { decimal: "comma" }, note: /as 1200/ }],
  ["Sheets: three decimals beside one", "1.200\t0.5", [[2], [1.2, 0.5]]],
  ["Sheets: headings and row names", "Item\tQ1\tQ2\nTea\t5\t6\nIced tea\t7\t8", FRAME, { format: LABELS }],
  ["Sheets: a blank last heading", "a\t\n5\t6\n7\t8", FRAME, { format: { labelRows: "1" } }],
  ["pandas: a DataFrame", "   0  1\n0  5  6\n1  7  8", FRAME, { format: LABELS }],
  ["pandas: labels with spaces", "          a  unit price\nTea       5           6\nIced tea  7           8", FRAME, { format: LABELS }],
  ["pandas: to_clipboard, and Jupyter's table", "\t0\t1\n0\t5\t6\n1\t7\t8\n", FRAME, { format: LABELS }],
  ["pandas: a table selected from its first heading", "a\tb\n0\t5\t6\n1\t7\t8", FRAME, { format: LABELS }],
  ["pandas: a Series", "0    1.5\n1    2.0\nName: p, dtype: float64", [[2], [1.5, 2]], { type: "float64", note: /index/ }],
  ["pandas: a Series with a named index", "id\n7    1\n8    2\ndtype: int64", [[2], [1, 2]], { type: "int64", note: /index/ }],
  ["JSON", "[\n\t[1, 2, 3],\n\t[4, 5, 6]\n]", GRID],
  ["JSON: a gap", "[1,200,null]", [[3], [1, 200, NaN]]],
  ["Python: tuples", "((1, 2, 3), (4, 5, 6))", GRID],
  ["NumPy: print", "[[1. 2. 3.]\n [4. 5. 6.]]", GRID],
  ["NumPy: integers", "array([[1, 2, 3],\n       [4, 5, 6]])", GRID, { type: "int64" }],
  ["NumPy: floats", "array([1.e-09, 2.e+09])", [[2], [1e-9, 2e9]], { type: "float64" }],
  ["NumPy: a dtype", "array([1.5, nan], dtype=float32)", [[2], [1.5, NaN]], { type: "float32" }],
  ["NumPy: bools", "array([ True, False])", [[2], [true, false]], { type: "bool" }],
  ["NumPy: a list of scalars", "[np.float32(1.5), np.float32(2.0)]", [[2], [1.5, 2]], { type: "float32" }],
  ["NumPy: a list of bools", "[np.True_, np.False_]", [[2], [true, false]]],
  ["Jupyter: with its prompt", "Out[3]: \narray([1, 2], dtype=uint8)", [[2], [1, 2]], { type: "uint8" }],
  ["PyTorch: a dtype", "tensor([1700000003, 1], dtype=torch.int64)", [[2], [1700000003, 1]], { type: "int64" }],
  ["PyTorch: integers, whose dtype it leaves out", "tensor([9007199254740993])", [[1], [9007199254740993n]], { type: "int64" }],
  ["PyTorch: a device and a gradient", "tensor([[1., 2., 3.],\n        [4., 5., 6.]], device='cuda:0', grad_fn=<AddBackward0>)", GRID, { type: "float32" }],
  ["PyTorch: a dtype on the next line", "tensor([1.5000], device='cuda:0',\n       dtype=torch.bfloat16)", [[1], [1.5]], { type: "bfloat16" }],
  ["PyTorch: a parameter", "Parameter containing:\ntensor([1., 2.], requires_grad=True)", [[2], [1, 2]], { type: "float32" }],
  ["NumPy: float", "np.array([1, 2], dtype=float)", [[2], [1, 2]], { type: "float64" }],
  ["NumPy: int", "np.array([1, 2], dtype = int)", [[2], [1, 2]], { type: "int64" }],
  ["NumPy: bool_", "np.array([1, 0], dtype=np.bool_)", [[2], [1, 0]], { type: "bool" }],
  ["PyTorch: float", "torch.tensor([1, 2], dtype=torch.float)", [[2], [1, 2]], { type: "float32" }],
  ["PyTorch: double", "torch.tensor([1, 2], dtype=torch.double)", [[2], [1, 2]], { type: "float64" }],
  ["PyTorch: int", "torch.tensor([1, 2], dtype=torch.int)", [[2], [1, 2]], { type: "int32" }],
  ["PyTorch: long", "torch.tensor([1, 2], dtype=torch.long)", [[2], [1, 2]], { type: "int64" }],
  ["PyTorch: a scalar", "tensor(5)", [[1], [5]], { type: "int64" }],
  ["TensorFlow", "<tf.Tensor: shape=(2,), dtype=int32, numpy=array([1, 2], dtype=int32)>", [[2], [1, 2]], { type: "int32" }],
  ["TensorFlow: print", "tf.Tensor(\n[[1 2 3]\n [4 5 6]], shape=(2, 3), dtype=int32)", GRID, { type: "int32" }],
  ["Node's console", "BigInt64Array(2) [ 1n, 2n ]", [[2], [1, 2]], { type: "int64" }],
];

for (const [name, text, expected, { type, note = /^$/, format } = {}] of READ) {
  test(`reads ${name}`, () => {
    if (format) {
      assert.throws(() => readTensor(text, PASTED));
      assert.ok(tableIn(text, PASTED));
    }
    const read = readTensor(text, name.startsWith("typed") ? NO_FORMAT : { ...PASTED, ...format });
    assert.deepEqual([read.dims, read.words.map(scalarOf)], expected);
    assert.equal(read.type, type);
    assert.match(read.notes.join("\n"), note);
  });
}

test("writes other values into each table and Series, and keeps every label", () => {
  for (const [name, before, , { format } = {}] of READ.filter(([name]) =>
    /^(CSV|Excel|Sheets|pandas|a col)/.test(name),
  )) {
    const { words, dims, withWords } = readTensor(before, { ...PASTED, ...format });
    for (const index of words.keys()) {
      const changed = words.with(index, "-1.250");
      const { text, ...pinned } = withWords(changed);
      const again = readTensor(text, { ...PASTED, ...format, ...pinned });
      assert.deepEqual([again.dims, again.words.map(scalarOf)], [dims, changed.map(scalarOf)], name);
      for (const label of before.match(/[a-z]{2,}/g) ?? []) assert.ok(text.includes(label), name);
    }
  }
});

// biome-ignore format: a table
const REFUSED = [
  ["an empty cell", "1\t\t3", /missing in row 1, column 2/],
  ["an empty first cell", "\t2\t3\r\n\t5\t6\r\n", /missing in row 1, column 1/],
  ["an empty last cell", "1\t2\t\r\n4\t5\t6\r\n", /row 1 has 2 values and row 2 has 3/],
  ["an empty row", "1\t2\r\n\t\r\n3\t4\r\n", /missing in row 2, column 1/],
  ["an empty cell of a column", "1\r\n\r\n3\r\n", /missing after the first 1/],
  ["an empty field", "1,,3", /missing in row 1, column 2/],
  ["an empty first field", ",2,3", /missing in row 1, column 1/],
  ["an empty item", "[1, , 3]", /missing/],
  ["a comma that may mark thousands or decimals", "1,200\t3", /the number 1200 or 1\.2\?/],
  ["ragged rows that may be decimals", "10,20\n30,40\n50", /10,20 one number or several/],
  ["two decimal marks", "1.5\t2,5", /"2,5" in row 1, column 2 is not a number with a decimal point/],
  ["a column of thousands with decimals", "1,200.50\r\n2,300.25\r\n", /1,200\.50 one number or several/],
  ["a column with a leading zero after a comma", "1,050\n2,300", /1,050 one number or several/],
  ["MATLAB's rows", "1 2; 3 4", /"1 2" in row 1, column 1 is not a number/],
  ["MATLAB's rows in brackets", "[1 2; 3 4]", /semicolon/],
  ["a column of an accountant's negatives", "(5)\n(3)", /\(5\) a list or a negative/],
  ["a printout with values left out", "array([   0,    1,    2, ..., 1997, 1998, 1999], shape=(2000,))", /not printed/],
  ["a call that would have to be run", "np.arange(5)", /cannot work out np\.arange/],
  ["planes of two shapes", "1 2\n3 4\n\n5 6 7 8", /plane 1 has the shape \[2, 2\] and plane 2 has the shape \[1, 4\]/],
  ["brackets that do not match", "[1, 2)", /\) has no \(/],
  ["endless brackets", "[".repeat(1e5), /nested more than 8/],
];

for (const [name, text, message] of REFUSED) {
  test(`refuses ${name}`, () => assert.throws(() => readTensor(text, PASTED), message));
}

for (const word of ["12%", "#N/A", "1/2/2024", "1 20", "1e999", "0x10"]) {
  test(`makes no number of the cell ${word}`, () => {
    assert.throws(() => readTensor(`1\t${word}`), /in row 1, column 2 is not a number/);
  });
}

// biome-ignore format: a table
const BATCHES = [
  ["lines", "0 1\n0 5 6", [2, 3]],
  ["one line", "1 2 3", [3]],
  ["an empty line", "1 2\n\n3", [2, 0, 1]],
  ["a spreadsheet's block", "1\t2\t\r\n3\t\t\r\n4\t5\t6\r\n", [2, 1, 3]],
  ["a tokenizer's lists", "[[101, 102], [], [101]]", [2, 0, 1]],
  ["a list of tensors", "[tensor([1, 2]), tensor([3])]", [2, 1]],
];

for (const [name, text, lengths] of BATCHES) {
  test(`reads a ragged batch from ${name}, and writes it back`, () => {
    const batch = readBatch(text);
    assert.deepEqual(batch.lengths, lengths);
    const again = readBatch(writeTensor(batch));
    assert.deepEqual([again.lengths, again.words], [lengths, batch.words]);
  });
}

// biome-ignore format: a table
const STRINGS = [
  ["words that look like values", "007 1.50 TRUE nan 1e3 f(x) ...", [7], ["007", "1.50", "TRUE", "nan", "1e3", "f(x)", "..."]],
  ["quotes", `"a, b" '' "\\"c\\""`, [3], ["a, b", "", '"c"']],
  ["JSON", '[["[CLS]", " a"], ["(", "\\u00e9"]]', [2, 2], ["[CLS]", " a", "(", "é"]],
  ["tokens in brackets", "[CLS] hi [SEP]", [3], ["[CLS]", "hi", "[SEP]"]],
  ["a spreadsheet's cells", "New York\t\r\n1,5\t007\r\n", [2, 2], ["New York", "", "1,5", "007"]],
];

for (const [name, text, dims, words] of STRINGS) {
  test(`keeps strings as they are: ${name}`, () => assert.deepEqual(readStrings(text), { words, dims }));
}

test("reads back what it writes, in every small shape and with a word in a cell", () => {
  for (const dims of [[1], [3], [1, 3], [3, 1], [2, 2], [1, 2, 2], [2, 1, 2], [2, 2, 1], [2, 1, 1]]) {
    for (const first of ["0", "1.200", "x"]) {
      const words = Array.from({ length: dims.reduce((a, b) => a * b) }, (_, i) =>
        i === 0 ? first : `${i}`,
      );
      const again = readTensor(writeTensor({ words, dims }));
      assert.deepEqual([again.dims, again.words], [dims, words]);
    }
  }
});
