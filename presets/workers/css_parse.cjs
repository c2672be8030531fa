// Groups css-tree's tokens into the brackets and statements of CSS Syntax. css-tree's own tree leaves
// custom properties, unknown preludes and most nested rules as raw text.
"use strict";
const { tokenize, tokenTypes: T } = require("css-tree/tokenizer");

/**
 * @typedef {object} Token
 * @property {number} type
 * @property {string} text For a bracket or a function, only what opens it.
 * @property {boolean} spaced Whether whitespace stands before it. A comment is not whitespace.
 * @property {Token[]} [inside]
 */
/** @typedef {{head: Token[], block?: Statement[]}} Statement */

const COLOUR = /^#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i;
const FONT_FEATURES = /^@(annotation|character-variant|ornaments|styleset|stylistic|swash)$/i;
const TAKES_SELECTOR = /^(selector|(-moz-)?element)\($/i;
const CLOSERS = new Map([
  [T.Function, ")"],
  [T.LeftParenthesis, ")"],
  [T.LeftSquareBracket, "]"],
  [T.LeftCurlyBracket, "}"],
]);
const STRAY = new Set([
  T.RightParenthesis,
  T.RightSquareBracket,
  T.RightCurlyBracket,
  T.BadString,
  T.BadUrl,
]);

/** @param {string} source @returns {Token[]} */
function components(source) {
  // A token that is left open swallows this last line.
  const text = `${source.replace(/\r\n?|\f/g, "\n")}\n\n;`;
  /** @type {any[]} */
  const outer = [];
  let level = { closer: "", tokens: /** @type {Token[]} */ ([]) };
  let spaced = false;
  tokenize(
    text,
    (/** @type {number} */ type, /** @type {number} */ start, /** @type {number} */ end) => {
      if (end === text.length && type !== T.Semicolon)
        throw new SyntaxError("a comment or a url is left open");
      if (type === T.WhiteSpace) spaced = true;
      if (type === T.WhiteSpace || type === T.Comment) return;
      /** @type {Token} */
      const token = { type, text: text.slice(start, end), spaced, inside: undefined };
      spaced = false;
      if (token.text === level.closer) {
        level = outer.pop();
        return;
      }
      if (STRAY.has(type) || token.text === "\\") throw new SyntaxError(`unexpected ${token.text}`);
      level.tokens.push(token);
      const closer = CLOSERS.get(type);
      if (closer) {
        outer.push(level);
        level = { closer, tokens: (token.inside = []) };
      }
    },
  );
  if (outer.length > 0) throw new SyntaxError(`missing ${level.closer}`);
  return level.tokens.slice(0, -1);
}

/** @param {Token[]} head */
const isCustom = (head) => head[1]?.type === T.Colon && head[0].text.startsWith("--");

/** @param {Token[]} tokens @returns {Statement[]} An empty statement has no head. */
function statements(tokens) {
  const found = [];
  /** @type {Token[]} */
  let head = [];
  for (const token of tokens) {
    if (token.type === T.Semicolon) {
      found.push({ head });
      head = [];
    } else if (token.type === T.LeftCurlyBracket && !isCustom(head)) {
      found.push({ head, block: statements(token.inside ?? []) });
      head = [];
    } else {
      head.push(token);
    }
  }
  if (head.length > 0) found.push({ head });
  return found;
}

/** The tokens as text, without comments. @param {Token[]} tokens @returns {string} */
function written(tokens) {
  let out = "";
  for (const [index, { type, text, spaced, inside }] of tokens.entries()) {
    if (spaced && index > 0) out += " ";
    out += inside ? text + written(inside) + CLOSERS.get(type) : text;
  }
  return out;
}

module.exports = {
  COLOUR,
  FONT_FEATURES,
  T,
  TAKES_SELECTOR,
  components,
  isCustom,
  statements,
  written,
};
