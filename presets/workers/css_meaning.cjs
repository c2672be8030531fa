// What CSS means: its tokens by value, with whitespace and case only where they count.
"use strict";
const { ident, string, url } = require("css-tree/utils");
const {
  COLOUR,
  FONT_FEATURES,
  T,
  TAKES_SELECTOR,
  components,
  statements,
  written,
} = require("./css_parse.cjs");
const { HOLE } = require("./embedded.cjs");

/** @typedef {import("./css_parse.cjs").Token} Token */

const NUMBER = /^([+-]?)(\d*)(?:\.(\d+))?(?:e([+-]?\d+))?(.*)$/is;
const KEYWORDS = /^(initial|inherit|unset|revert|revert-layer)$/i;
const LOGIC = /^(and|or|not|only)$/i;
const COMBINATORS = new Set([",", ">", "+", "~"]);
const MODULE_VALUES = /^(:export$|:import\()/i;
// Within a value, these need no space on either side.
const SEPARATORS = new Set([",", "/", "*", ":", ";", "!", "<", ">", "="]);

/** @param {string} text @returns {string} */
const decoded = (text) => (text.includes("\\") ? ident.decode(text) : text);

/** A name whose case does not count, unless it is the author's own. @param {string} text */
function folded(text) {
  const name = decoded(text);
  return /^(--|\$)/.test(name) ? name : name.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
}

/** Exact, however many digits it has. @param {string} text */
function number(text) {
  const [, sign, whole, fraction = "", exponent = "0", unit] = NUMBER.exec(text) ?? [];
  const digits = (whole + fraction).replace(/^0+/, "");
  const significant = digits.replace(/0+$/, "");
  const scale = significant
    ? Number(exponent) - fraction.length + digits.length - significant.length
    : 0;
  return `${sign}${significant}e${scale} ${folded(unit)}`;
}

/** @param {Token} token @param {(text: string) => string} [spell] @returns {string} */
function atom({ type, text }, spell = decoded) {
  switch (type) {
    case T.String:
      return `"${string.decode(text)}`;
    case T.Url:
      // css-tree leaves one space in a blank address.
      return /^url\([ \t\n]*\)$/i.test(text) ? "u" : `u${url.decode(text)}`;
    case T.Number:
    case T.Percentage:
    case T.Dimension:
      return `${type}:${number(text)}`;
    case T.Function:
      return `(${folded(text)}`;
    default:
      return `${type}:${spell(text)}`;
  }
}

/**
 * Whether a space between two tokens of a value counts, beyond parting them.
 * @param {Token} a @param {Token} b
 */
function spaceCounts(a, b) {
  if (b.text === "=") return a.text === "<" || a.text === ">";
  if (SEPARATORS.has(a.text) || SEPARATORS.has(b.text)) return false;
  return (
    a.type === T.Delim ||
    b.type === T.Delim ||
    a.text.endsWith(HOLE) ||
    (b.text[0] === HOLE && !a.inside)
  );
}

/**
 * @param {Token[]} tokens
 * @param {(token: Token, next?: Token) => boolean} caseless Picks the names whose case does not count.
 * @returns {unknown[]}
 */
function value(tokens, caseless = () => false) {
  /** @type {unknown[]} */
  const out = [];
  for (const [index, token] of tokens.entries()) {
    const { type, text, spaced, inside } = token;
    const before = tokens[index - 1];
    if (spaced && before && spaceCounts(before, token)) out.push(" ");
    const folds =
      type === T.Hash
        ? COLOUR.test(text)
        : before?.text === "!" || KEYWORDS.test(text) || caseless(token, tokens[index + 1]);
    out.push(atom(token, folds ? folded : decoded));
    if (!inside) continue;
    if (type === T.LeftCurlyBracket) out.push(sheetMeaning(statements(inside)));
    else if (TAKES_SELECTOR.test(text)) out.push(selector(inside));
    else out.push(value(inside, /^layer\($/i.test(text) ? undefined : caseless));
  }
  return out;
}

/** `[a=b]` is `[a="b"]`. @param {Token[]} tokens */
function attribute(tokens) {
  const equals = tokens.findIndex(({ text }) => text === "=");
  return tokens.map((token, index) => {
    if (equals < 0 || index <= equals) return atom(token);
    if (index > equals + 1) return atom(token, folded);
    return token.type === T.Ident ? `"${decoded(token.text)}` : atom(token);
  });
}

/** `2N + 1 of a`. @param {Token[]} tokens @returns {unknown[]} */
function formula(tokens) {
  const of = tokens.findIndex(({ text }) => text.toLowerCase() === "of");
  const steps = written(of < 0 ? tokens : tokens.slice(0, of))
    .replace(/ ?([+-]) ?/g, "$1")
    .toLowerCase();
  return [steps, of < 0 ? [] : selector(tokens.slice(of + 1))];
}

/**
 * Here a space can be a combinator, and only pseudo-classes have no case: SVG's elements have.
 * @param {Token[]} tokens @returns {unknown[]}
 */
function selector(tokens) {
  /** @type {unknown[]} */
  const out = [];
  for (const [index, token] of tokens.entries()) {
    const { type, text, spaced, inside } = token;
    const last = tokens[index - 1]?.text ?? ",";
    if (spaced && !COMBINATORS.has(last) && !COMBINATORS.has(text)) out.push(" ");
    out.push(
      atom(token, type === T.Ident && last === ":" && !text.includes(HOLE) ? folded : decoded),
    );
    if (!inside) continue;
    if (text === "[") out.push(attribute(inside));
    else if (/^nth-/i.test(text)) out.push(formula(inside));
    else out.push(selector(inside));
  }
  return out;
}

/**
 * Whether it is a name within nothing but parentheses.
 * @param {Token} token @param {Token[]} tokens @returns {boolean}
 */
function isFeature(token, tokens) {
  return tokens.some(
    ({ text, inside = [] }) => text === "(" && (inside.includes(token) || isFeature(token, inside)),
  );
}

/** @param {string} name @param {Token[]} tokens @returns {unknown} */
function prelude(name, tokens) {
  switch (name) {
    case "@scope":
      return tokens.map(({ text, inside }) => (inside ? selector(inside) : folded(text)));
    case "@custom-selector":
    case "@extend":
    case "@nest":
    case "@page":
      return selector(tokens);
    case "@media":
    case "@custom-media":
      return value(tokens, ({ type }) => type === T.Ident);
    case "@container":
      // Its name has case, as have the values in style().
      return value(tokens, (token) => LOGIC.test(token.text) || isFeature(token, tokens));
    case "@import":
    case "@supports":
      return value(tokens, ({ text }, next) => LOGIC.test(text) || next?.type === T.Colon);
    default:
      // As in Tailwind's `@apply hover:a`.
      return [
        value(tokens),
        tokens.filter((_, index) => tokens[index - 1]?.type === T.Colon).map((one) => one.spaced),
      ];
  }
}

/** @param {Token[]} head @param {boolean} ownNames @returns {unknown} */
function declaration(head, ownNames) {
  const colon = head.findIndex(({ type }) => type === T.Colon);
  if (colon < 0) return value(head);
  const name = head.slice(0, colon);
  const rest = head.slice(colon + 1);
  const property = value(
    name,
    ({ text }) => !ownNames && name[0].text !== "$" && !text.includes(HOLE),
  );
  // A range only looks like numbers.
  if (colon === 1 && folded(name[0].text) === "unicode-range") {
    return [property, written(rest).replace(/ ?, ?/g, ",").toLowerCase()];
  }
  return [property, value(rest)];
}

/**
 * @param {import("./css_parse.cjs").Statement[]} sheet
 * @param {string} owner What opens the block that holds it.
 * @returns {unknown[]}
 */
function sheetMeaning(sheet, owner = "") {
  // What these declare are the author's own names.
  const ownNames = FONT_FEATURES.test(owner) || MODULE_VALUES.test(owner);
  const frames = /^@(-\w+-)?keyframes$/i.test(owner);
  return sheet
    .filter(({ head, block }) => head.length > 0 || block)
    .map(({ head, block }) => {
      const first = head[0]?.text ?? "";
      const inner = block && sheetMeaning(block, first === ":" ? written(head) : first);
      if (head[0]?.type === T.AtKeyword)
        return [folded(first), prelude(folded(first), head.slice(1)), inner];
      if (!block) return ["declaration", declaration(head, ownNames)];
      return ["rule", frames ? value(head, () => true) : selector(head), inner];
    });
}

/**
 * CSS in a template or an attribute, which may have holes, bare declarations and `//` comments.
 * @param {string} text
 */
function fragmentMeaning(text) {
  const kept =
    /("(?:[^"\\\n]|\\[^])*"|'(?:[^'\\\n]|\\[^])*'|url\([^"')]*\)|\/\*[^]*?\*\/|\\.)|\/\/.*/gi;
  return sheetMeaning(statements(components(text.replace(kept, "$1"))));
}

module.exports = { fragmentMeaning, sheetMeaning };
