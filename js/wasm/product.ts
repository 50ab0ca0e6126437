// The exports of bindings/product.cc.
import { baseModule } from "./base.js";
import type { Embedded } from "./embedded.js";
import { productWasm } from "./generated/product.js";
import { scanModule } from "./scan.js";

export interface ProductExports {
  productOperation(): number;
}

export const productModule: Embedded<ProductExports> = { text: productWasm, needs: [baseModule, scanModule] };
