// Writes every network and exported model of ../shared, rewritten for each data set and each choice of
// names, into a folder for check-models.py.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { rewriteModel } from "scanpad/rewrite";
import { CHOICES } from "../../library/rewrite/models.mjs";
import { dataSets, exported, networks } from "../../shared/cases.mjs";
import { readModel } from "../../support/read-onnx.mjs";

const [folder] = process.argv.slice(2);
mkdirSync(folder, { recursive: true });

const index = [...networks, ...exported].flatMap((testCase) => {
  const source = readFileSync(testCase.path);
  const declared = readModel(source).inputs;
  return dataSets(testCase).map(({ inputs }, set) => {
    const inputDims = Object.fromEntries(inputs.map(({ dims }, i) => [declared[i].name, dims]));
    const written = CHOICES.map((without) => {
      const path = join(folder, `${testCase.name}-${set}-${without.join("-")}.onnx`);
      writeFileSync(path, rewriteModel(source, { inputDims, without }).bytes);
      return [without.join(), path];
    });
    const data = join(testCase.folder, `test_data_set_${set}`);
    return { name: testCase.name, set, original: testCase.path, data, written: Object.fromEntries(written) };
  });
});
writeFileSync(join(folder, "index.json"), JSON.stringify(index));
