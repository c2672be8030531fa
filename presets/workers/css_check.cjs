// Refuses what is not CSS. Browsers recover from every error, so this asks for the syntax that all
// selectors, conditions and values have in common, and knows no properties.
"use strict";
const parseSelector = require("css-tree/selector-parser");
const {
  COLOUR,
  FONT_FEATURES,
  T,
  TAKES_SELECTOR,
  isCustom,
  statements,
  written,
} = require("./css_parse.cjs");

/** @typedef {import("./css_parse.cjs").Token} Token */

const GROUPS = /^@(media|supports|container|layer|starting-style|(-\w+-)?keyframes)$/i;
const WITH_PRELUDE = /^@((-\w+-)?keyframes|property|counter-style)$/i;
const WITH_BLOCK =
  /^@(media|supports|container|scope|starting-style|font-face|font-feature-values|page)$/i;
const WITHOUT_BLOCK = /^@(charset|import|namespace|custom-media)$/i;
const LOGIC = /^(and|or|not)$/i;
const TAKES_ANYTHING = /^(var|env|attr|if|inherit|expression|--.*)\($/i;
const ADDRESS = /^(["']|url\()/i;
const RANGE = /^u\+([\da-f?]{1,6}|[\da-f]{1,6}-[\da-f]{1,6})$/i;
const COMBINATORS = new Set([",", ">", "+", "~"]);
// The last is for `alpha(opacity=50)`.
const OPERATORS = new Set(["+", "-", "*", "/", "="]);
const NOT_IN_VALUES = new Set([T.AtKeyword, T.LeftParenthesis, T.Colon, T.Delim, T.CDO, T.CDC]);

// These match what shapeOf() gives.
const CONJUNCTION = "(not P|P( and P)*)";
const CONDITION = `(${CONJUNCTION}|P( or P)+)`;
const QUERY = `(${CONDITION}|((not|only) )?N( and ${CONJUNCTION})?)`;
const CONTAINER = `(N|(N )?${CONDITION})`;
const QUERIES = new Map([
  ["@media", new RegExp(`^(${QUERY}( , ${QUERY})*)?$`)],
  ["@supports", new RegExp(`^${CONDITION}$`)],
  ["@container", new RegExp(`^${CONTAINER}( , ${CONTAINER})*$`)],
]);
const COMPOSED = /^[NP]( [NPS,]| [a-z]+)*$/;

/** @param {string} message @returns {never} */
function refuse(message) {
  throw new SyntaxError(message);
}

/** N for a name, P for parentheses or a call, and S for a string. @param {Token[]} tokens */
const shapeOf = (tokens) =>
  tokens
    .map(({ type, text }) => {
      if (type === T.Ident) return /^(and|or|not|only)$/i.test(text) ? text.toLowerCase() : "N";
      if (type === T.Function || text === "(") return "P";
      return type === T.String ? "S" : text;
    })
    .join(" ");

/**
 * @param {Token[]} tokens
 * @param {boolean} relative Whether a selector may start with a combinator.
 */
function checkSelectors(tokens, relative) {
  let last = ",";
  for (const { type, text, spaced } of tokens) {
    const leads = relative && last === "," && text !== ",";
    const doubled = COMBINATORS.has(text) && COMBINATORS.has(last) && !leads;
    // A type comes first in its compound.
    const late =
      type === T.Ident && !spaced && !COMBINATORS.has(last) && ![".", ":", "|", "&"].includes(last);
    if (doubled || late || text === "/") refuse(`unexpected ${text} in a selector`);
    last = text;
  }
  if (COMBINATORS.has(last)) refuse("expected a selector");
  parseSelector(written(tokens), { context: "selectorList" });
}

/** @param {Token[]} tokens */
function checkSums(tokens) {
  for (const [index, { type, text, spaced }] of tokens.entries()) {
    if ((text === "+" || text === "-") && !(spaced && tokens[index + 1]?.spaced)) {
      refuse(`expected spaces around ${text}`);
    }
    const before = tokens[index - 1];
    const follows = before && before.type !== T.Delim && before.type !== T.Comma;
    if (!follows || type === T.Delim || type === T.Comma) continue;
    // A variable may hold the operator.
    const hidden = TAKES_ANYTHING.test(before.text) || TAKES_ANYTHING.test(text);
    if (!hidden || /^[+-][\d.]/.test(text)) refuse(`expected an operator before ${text}`);
  }
}

/** As in `media(a): b` or `else: c`, unless a variable holds it. @param {Token[]} tokens */
function isBranch(tokens) {
  const last = tokens[tokens.findIndex(({ type }) => type === T.Colon) - 1];
  return last ? Boolean(last.inside) || /^else$/i.test(last.text) : Boolean(tokens[0]?.inside);
}

/** Even in a custom property, if() has its syntax. @param {Token[]} tokens */
function checkBranches(tokens) {
  for (const { text, inside } of tokens) {
    if (!inside) continue;
    if (text.toLowerCase() === "if(") {
      const branches = statements(inside);
      if (branches.length === 0 || !branches.every(({ head }) => isBranch(head)))
        refuse("expected a condition and a colon in if()");
    }
    checkBranches(inside);
  }
}

/** A function's name touches its parenthesis, and a keyword does not. @param {Token[]} tokens */
function checkCalls(tokens, inMath = false) {
  if (inMath) checkSums(tokens);
  for (const [index, { type, text, inside }] of tokens.entries()) {
    const before = tokens[index - 1];
    if (text === "." && before?.type === T.Number) refuse(`expected a digit after ${before.text}.`);
    if (!inside || text.toLowerCase() === "selector(") continue;
    if (text === "(" && before?.type === T.Ident && !LOGIC.test(before.text)) {
      refuse(`a space parts ${before.text} from its arguments`);
    }
    if (type === T.Function && LOGIC.test(text.slice(0, -1))) refuse(`expected a space in ${text}`);
    checkCalls(inside, text === "(" ? inMath : /^(calc|min|max|clamp)\($/i.test(text));
  }
}

/** Whether it is the first or last of an item in a list. @param {Token[]} tokens @param {number} index */
const endsItem = (tokens, index) =>
  [tokens[index - 1], tokens[index + 1]].some((one) => !one || one.type === T.Comma);

/** No item of a list is empty, or has an operator at its edge. @param {Token[]} tokens */
function checkItems(tokens) {
  for (const [index, { type, text, inside }] of tokens.entries()) {
    if (type === T.Semicolon || ((type === T.Comma || type === T.Delim) && endsItem(tokens, index)))
      refuse(`a stray ${text} in a value`);
    if (inside && !TAKES_ANYTHING.test(text)) checkItems(inside);
  }
}

/** What no value holds at any depth. @param {Token[]} tokens */
function checkWords(tokens) {
  for (const { type, text, inside } of tokens) {
    if (type === T.Hash && !COLOUR.test(text)) refuse(`${text} is no colour`);
    if (type === T.AtKeyword || (type === T.Delim && !OPERATORS.has(text)))
      refuse(`unexpected ${text} in a value`);
    if (inside && !TAKES_ANYTHING.test(text) && !TAKES_SELECTOR.test(text)) checkWords(inside);
  }
}

/** @param {Token[]} head */
function checkDeclaration(head) {
  const [name, colon, ...rest] = head;
  if (name.type !== T.Ident || colon?.type !== T.Colon)
    refuse(`expected a rule or a declaration at ${name.text}`);
  if (name.text === "--") refuse("the name -- is reserved");
  checkBranches(rest);
  // A custom property may hold anything, or nothing.
  if (isCustom(head)) return;
  const important = rest.at(-2)?.text === "!" && rest.at(-1)?.text.toLowerCase() === "important";
  const value = important ? rest.slice(0, -2) : rest;
  if (value.length === 0) refuse(`${name.text} has no value`);
  if (name.text.toLowerCase() === "unicode-range") {
    const ranges = written(value).split(/ ?, ?/);
    if (!ranges.every((range) => RANGE.test(range))) refuse("expected ranges such as U+0-7F");
    return;
  }
  // Of CSS Modules.
  if (name.text.toLowerCase() === "composes" && !COMPOSED.test(shapeOf(value)))
    refuse("expected classes after composes");
  const odd = value.find(({ type, text }) => NOT_IN_VALUES.has(type) && text !== "/");
  if (odd) refuse(`unexpected ${odd.text} in ${name.text}`);
  // There, a hash is the id of an element.
  const takesIds = /^nav-/i.test(name.text);
  checkWords(value.filter(({ type }) => !takesIds || type !== T.Hash));
  checkItems(value);
  checkCalls(value);
}

/** @param {Token[]} tokens */
function checkCommas(tokens) {
  for (const [index, { type, text, inside = [] }] of tokens.entries()) {
    if (type === T.Comma && endsItem(tokens, index)) refuse("a stray comma in a prelude");
    if (!TAKES_ANYTHING.test(text)) checkCommas(inside);
  }
}

/** @param {Token[]} prelude */
function checkNamespace(prelude) {
  const address = prelude.slice(prelude[0]?.type === T.Ident ? 1 : 0);
  if (address.length !== 1 || !ADDRESS.test(address[0].text))
    refuse("expected an address after @namespace");
}

/**
 * @param {import("./css_parse.cjs").Statement} rule
 * @param {string} owner What opens the block that holds it.
 */
function checkAtRule({ head: [{ text }, ...prelude], block }, owner) {
  if (WITH_PRELUDE.test(text) && prelude.length === 0) refuse(`${text} has no prelude`);
  if ((WITH_PRELUDE.test(text) || WITH_BLOCK.test(text)) && !block) refuse(`${text} has no block`);
  if (WITHOUT_BLOCK.test(text) && block) refuse(`${text} takes no block`);
  if (FONT_FEATURES.test(text) && owner.toLowerCase() !== "@font-feature-values")
    refuse(`${text} is outside @font-feature-values`);
  checkPrelude(text.toLowerCase(), prelude);
}

/** @param {string} name @param {Token[]} prelude */
function checkPrelude(name, prelude) {
  const words = prelude.map(({ text }) => text.toLowerCase());
  if (GROUPS.test(name) || name === "@import") checkCommas(prelude);
  if (name === "@scope") {
    if (!/^\(?(to\()?$/.test(words.join(""))) refuse("expected (start) to (end) after @scope");
    for (const { inside } of prelude) if (inside) checkSelectors(inside, true);
  }
  if (name === "@import" && !ADDRESS.test(words[0] ?? ""))
    refuse("expected an address after @import");
  if (name === "@namespace") checkNamespace(prelude);
  if (name === "@custom-media" && prelude[0]?.type !== T.Ident)
    refuse("expected a name after @custom-media");
  if (name === "@media" || name === "@supports") checkCalls(prelude);
  if (QUERIES.get(name)?.test(shapeOf(prelude)) === false) refuse(`expected a query after ${name}`);
  for (const [index, word] of words.entries()) {
    if (word === "selector(") checkSelectors(prelude[index].inside ?? [], false);
    const next = words[index + 1];
    if ((word === "and" || word === "or") && next && !next.endsWith("(") && next !== "not") {
      refuse(`expected ( after ${word}`);
    }
  }
}

/**
 * @param {import("./css_parse.cjs").Statement[]} sheet
 * @param {boolean} nested Whether declarations may stand here.
 * @param {string} owner The at-rule whose block it is.
 */
function checkSheet(sheet, nested = false, owner = "") {
  for (const { head, block } of sheet) {
    const [first] = head;
    if (first?.type === T.AtKeyword) {
      checkAtRule({ head, block }, owner);
      if (block) checkSheet(block, nested || !GROUPS.test(first.text), first.text);
    } else if (block) {
      checkSelectors(head, nested);
      checkSheet(block, true);
    } else if (!nested) {
      // Even a lone `;` would become part of the next rule's selector.
      refuse(`expected a rule at ${first?.text ?? ";"}`);
    } else if (first) {
      checkDeclaration(head);
    }
  }
}

module.exports = { checkNamespace, checkSheet };
