// Declares GraphQL operations. A Go test reads the template strings under
// operations/ and validates them against the schema, so they interpolate nothing.

/**
 * An operation with one root field, whose value is a T.
 * @template T
 * @typedef {object} Operation
 * @property {string} source Its text, without the fragments that it spreads.
 * @property {boolean} repeatable Whether sending it twice is the same as sending it once.
 * @property {T} [result] Never set: it carries the type.
 */

/** @type {Map<string, string>} */
const fragments = new Map();

/**
 * Declares a fragment that any operation may spread.
 * @param {TemplateStringsArray} text
 */
export function fragment([source]) {
  fragments.set(source.trim().split(/\s+/)[1], source);
}

/**
 * Declares an operation that is safe to send again when its answer is lost.
 * @param {TemplateStringsArray} text
 * @returns {Operation<any>}
 */
export function repeatable([source]) {
  return { source, repeatable: true };
}

/**
 * Declares a mutation that would take effect twice if it were sent twice.
 * @param {TemplateStringsArray} text
 * @returns {Operation<any>}
 */
export function once([source]) {
  return { source, repeatable: false };
}

/**
 * Returns an operation's text with every fragment that it needs.
 * @param {Operation<unknown>} operation
 */
export function documentOf(operation) {
  // Iterating a Set also visits what is added on the way.
  const parts = new Set([operation.source]);
  for (const part of parts) {
    for (const [, name] of part.matchAll(/\.\.\.(\w+)/g)) parts.add(fragments.get(name) ?? "");
  }
  return [...parts].join(" ").replace(/\s+/g, " ").trim();
}
