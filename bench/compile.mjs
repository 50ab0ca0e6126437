// @ts-check

let compiled = 0;

/**
 * A function that shares no type feedback with any other, so that the engine optimises it for the one
 * kind of array that it is given, as it would in a program that has a single job.
 * @template {Function} F
 * @param {string} parameters
 * @param {string} body
 * @returns {F}
 */
export function compile(parameters, body) {
  // Engines cache by source text, feedback included. The serial number defeats that.
  return /** @type {F} */ (new Function(parameters, `"use strict";\n${body}\n// ${compiled++}`));
}

/**
 * The same for a function that is written out, and refers to nothing around it.
 * @template {Function} F
 * @param {F} written
 * @returns {F}
 */
export const recompile = (written) => /** @type {() => F} */ (compile("", `return ${written};`))();
