import type { ConfigValue, NodeInfo } from "scanpad/onnx";
import { formatValue } from "../tensors/elements.js";
import { describe, formatList } from "../tensors/shape.js";

export const FEATURED_OPERATORS = new Set(["Pad", "CumSum", "CumProd"]);

function formatConfigValue(value: ConfigValue): string {
  if (Array.isArray(value)) return formatList(value);
  if (typeof value !== "object") return formatValue(value, "float32");
  return "data" in value ? describe(value) : "at run time";
}

/** Such as `pads: [0, 1, 0, 1]`. */
export function configLines({ config }: NodeInfo): string[] {
  return Object.entries(config).map(([name, value]) => `${name}: ${formatConfigValue(value)}`);
}
