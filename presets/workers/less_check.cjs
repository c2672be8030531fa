// Refuses what Less's parser lets pass, and its compiler refuses or turns into broken CSS.
// Otherwise a finding would shrink to such a text.
"use strict";
const { checkSheet } = require("./css_check.cjs");
const { T, components } = require("./css_parse.cjs");

/** @typedef {import("./css_parse.cjs").Token} Token */

const STATEMENT_FUNCTIONS = /^(each|e|if)$/i;
const RULES = new Set(["DetachedRuleset", "MixinDefinition", "Variable", "Expression", "Value"]);
const TAKES_SELECTOR = /^@(page|nest|custom-selector)$/;

/** @param {string} message @returns {never} */
function refuse(message) {
  throw new SyntaxError(message);
}

/** @param {string} text With a hole for each interpolation. */
function checkSelector(text) {
  // A hole may be a formula, or go on with a compound.
  const filled = text
    .replace(/:nth-[\w-]+\([^()]*\uE000[^()]*\)/g, ":a")
    .replace(/(?<=[\])*])\uE000/g, ".a")
    .replace(/&[\w-]+/g, "&");
  checkSheet([{ head: components(filled), block: [] }], true);
}

/** @param {Token[]} tokens */
function checkWords(tokens) {
  const isSign = (/** @type {Token} */ { type }) => [T.Delim, T.Comma, T.Colon].includes(type);
  const last = tokens.at(-1);
  if (!last || isSign(last) || tokens[0].type === T.Comma) refuse("a value is incomplete");
  for (const { type, text, inside } of tokens) {
    if (text === "@" || type === T.LeftCurlyBracket) refuse(`unexpected ${text} in a value`);
    if (inside && (text === "(" || inside.length > 0)) checkWords(inside);
  }
}

/** A value that is no expression. @param {string} text */
const checkCopiedValue = (text) => checkWords(components(text));

/**
 * Less reads a damaged assignment or call as an unknown at-rule.
 * @param {string} name @param {string} text
 */
function checkPrelude(name, text) {
  const [first] = components(text);
  if (name === "@import") refuse("expected an address after @import");
  if (!first || TAKES_SELECTOR.test(name)) return;
  if (
    [T.Delim, T.Colon, T.Comma].includes(first.type) ||
    (first.text === "(" && !first.inside?.length)
  )
    refuse(`unexpected ${first.text} after ${name}`);
}

/** Less joins two words into one name. @param {any[]} parts */
function checkProperty(parts) {
  const isWord = (/** @type {any} */ part) => part?.type === "Keyword" && part.value !== "*";
  if (parts.some((part, index) => isWord(part) && isWord(parts[index + 1])))
    refuse("a space within a property");
  if (parts.length === 1 && parts[0].value === "--") refuse("the name -- is reserved");
}

/** @param {any[]} rules @param {boolean} isRoot */
function checkRules(rules, isRoot) {
  for (const { type, name, variable, args } of rules) {
    if (type === "Declaration" && isRoot && !variable) refuse("a property outside a rule");
    if (type !== "Call") continue;
    if (!STATEMENT_FUNCTIONS.test(name)) refuse(`${name}() is no statement`);
    const last = args.filter((/** @type {any} */ one) => one?.type !== "Comment").at(-1);
    if (name === "each" && (args.length < 2 || !RULES.has(last?.type)))
      refuse("each() takes a list and rules");
  }
}

module.exports = {
  checkCopiedValue,
  checkPrelude,
  checkProperty,
  checkRules,
  checkSelector,
  refuse,
};
