/** What `without` can name. src/rewrite/without.cc reads the same names. */
export const FEATURES = [
  "reflect",
  "edge",
  "wrap",
  "crop",
  "axes",
  "exclusive",
  "reverse",
  "Pad",
  "CumSum",
  "CumProd",
] as const;
