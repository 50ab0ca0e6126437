import { arithmeticCases } from "./arithmetic.mjs";
import { copyCases } from "./copies.mjs";
import { padAndScanCases } from "./pad-and-scan.mjs";
import { shapeCases } from "./shapes.mjs";

/** Single nodes, each with its result or its refusal. */
export const operatorCases = [...padAndScanCases, ...shapeCases, ...copyCases, ...arithmeticCases];
