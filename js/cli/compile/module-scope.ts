// The names of a generated module, and what it declares outside `forward`.
import type { ProgramNode, ProgramValue } from "../../onnx/program.js";
import { UniqueNames } from "../common/unique-names.js";
import { attributeLiteral, objectLiteral, stringLiteral, tensorLiteral } from "./literals.js";
import { SUPPORT_NAMES } from "./support.js";

const KEYWORDS =
  `arguments async await break case catch class const continue debugger default delete do else enum
  eval export extends false finally for function if implements import in instanceof interface let new null
  package private protected public return static super switch this throw true try typeof undefined var void while
  with yield`.split(/\s+/);

const OWN_NAMES = ["forward", "feeds", "nodes", "createNodes", "values"];

/** Each local takes a slot on the stack. Values beyond this many are elements of the array `values`. */
const MAX_LOCALS = 10_000;

/** An identifier in ASCII with a small first letter, so that it cannot hide a global such as Float32Array or NaN. */
function identifierFor(name: string): string {
  const words = name.slice(-40).match(/[A-Za-z0-9]+/g) ?? [];
  const joined = words.join("_").replace(/^[A-Z]+/, (capitals) => capitals.toLowerCase());
  return /^[a-z]/.test(joined) ? joined : `t${joined}`;
}

export class ModuleScope {
  /** The library's and the runtime's functions that the code calls. */
  readonly needs = new Set<string>();
  /** Statements that declare the constants in use. */
  readonly constants: string[] = [];
  /** For each distinct call of `createNode`, its key in the object `nodes`. */
  readonly nodeKeys = new Map<string, string>();

  readonly #identifiers = new UniqueNames([...KEYWORDS, ...OWN_NAMES, ...SUPPORT_NAMES]);
  readonly #keys = new UniqueNames([]);
  readonly #expressions = new Map<number, string>();
  #locals = 0;

  constructor(readonly sequential: boolean) {}

  get hasSpilled(): boolean {
    return this.#locals > MAX_LOCALS;
  }

  /** Makes the variable for an input or a node's result. It needs a declaration if it `isLocal`. */
  define(value: ProgramValue): { name: string; isLocal: boolean } {
    const isLocal = ++this.#locals <= MAX_LOCALS;
    const name = isLocal ? this.#claim(value) : `values[${this.#locals - MAX_LOCALS - 1}]`;
    this.#expressions.set(value.id, name);
    return { name, isLocal };
  }

  /** The expression that reads a value. A constant is declared when it is first read. */
  read(value: ProgramValue): string {
    const name = this.#expressions.get(value.id) ?? this.#declareConstant(value, this.#claim(value));
    this.#expressions.set(value.id, name);
    return name;
  }

  /** Declares the default of an optional input. */
  defaultOf(input: ProgramValue): string {
    return this.#declareConstant(input, this.#identifiers.claim(`${identifierFor(input.name)}_default`));
  }

  /** The expression for a runnable node with the operator and attributes of this one. */
  node({ opType, version, attributes }: ProgramNode): string {
    const fields = Object.entries(attributes).map(
      ([name, value]) => [name, attributeLiteral(value, this.needs)] as const,
    );
    const options = objectLiteral([
      ["opset", String(version)],
      ["attributes", fields.length > 0 ? objectLiteral(fields) : undefined],
      ["sequential", this.sequential && opType === "CumSum" ? "true" : undefined],
    ]);
    const call = `createNode(${stringLiteral(opType)}, ${options})`;
    const key = this.nodeKeys.get(call) ?? this.#keys.claim(identifierFor(opType));
    this.nodeKeys.set(call, key);
    this.needs.add("createNode");
    return `nodes.${key}`;
  }

  #claim({ name }: ProgramValue): string {
    return this.#identifiers.claim(identifierFor(name));
  }

  #declareConstant({ name, constant }: ProgramValue, identifier: string): string {
    if (!constant) throw new Error(`nothing defines the tensor ${stringLiteral(name)}`);
    this.constants.push(`const ${identifier} = ${tensorLiteral(constant, this.needs)};`);
    return identifier;
  }
}
