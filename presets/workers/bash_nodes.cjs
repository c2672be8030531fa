// unbash, a parser of Bash, and ways to search its tree.
"use strict";

/** @typedef {any} Node */

const SUBSTITUTIONS = new Set([
  "CommandExpansion",
  "ArithmeticCommandExpansion",
  "ProcessSubstitution",
]);

/**
 * @type {{parse(source: string): Node, forEachChild(node: Node, visit: (child: Node) => void):
 * void}}
 */
let unbash;

/** It is an ES module. Nothing else here works before this has ended. */
async function load() {
  unbash = await import("unbash");
}

/** @param {string} source */
const parse = (source) => unbash.parse(source);

/** @param {Node} node */
function children(node) {
  /** @type {Node[]} */
  const all = [];
  unbash.forEachChild(node, (child) => all.push(child));
  return all;
}

/**
 * The nodes that pass a test, without those inside them.
 * @param {Node} node @param {(node: Node) => boolean} test @param {Node[]} found
 */
function outermost(node, test, found = []) {
  unbash.forEachChild(node, (child) =>
    test(child) ? found.push(child) : outermost(child, test, found),
  );
  return found;
}

/** @param {Node} node */
const isSubstitution = (node) => SUBSTITUTIONS.has(node.type);

/**
 * Commands that bash parses only when they run: `` `a` ``, `$((a) )` and `<((a))`.
 * @param {Node} node
 */
const isCopied = (node) => isSubstitution(node) && /^(`|.\(\()/.test(node.text);

module.exports = { children, isCopied, isSubstitution, load, outermost, parse };
