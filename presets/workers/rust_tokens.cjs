// The token trees that rustc leaves unparsed, in macros and attributes.
"use strict";

const { field } = require("./rust_dump.cjs");
const { textOf, spellingOf } = require("./rust_literals.cjs");

/** @typedef {import("./rust_dump.cjs").Node} Node */
/**
 * A group has `inside`, and its brackets as `text`. `joint`: punctuation follows with no space.
 * @typedef {{text: string, inside?: Token[], literal?: Node, word?: boolean, joint?: boolean}}
 *   Token
 */

/** @type {Record<string, string>} */
const PUNCTUATION = {
  Eq: "=", Lt: "<", Le: "<=", EqEq: "==", Ne: "!=", Ge: ">=", Gt: ">", AndAnd: "&&", OrOr: "||",
  Bang: "!", Not: "!", Tilde: "~", Plus: "+", Minus: "-", Star: "*", Slash: "/", Percent: "%",
  Caret: "^", And: "&", Or: "|", Shl: "<<", Shr: ">>", PlusEq: "+=", MinusEq: "-=", StarEq: "*=",
  SlashEq: "/=", PercentEq: "%=", CaretEq: "^=", AndEq: "&=", OrEq: "|=", ShlEq: "<<=",
  ShrEq: ">>=", At: "@", Dot: ".", DotDot: "..", DotDotDot: "...", DotDotEq: "..=", Comma: ",",
  Semi: ";", Colon: ":", PathSep: "::", ModSep: "::", RArrow: "->", LArrow: "<-", FatArrow: "=>",
  Pound: "#", Dollar: "$", Question: "?",
  Parenthesis: "()", Bracket: "[]", Brace: "{}",
};
const OPERATOR = /^[-=<>!&|~+*/%^@.:#?]+$/;

/** @param {Node} tree @returns {Token} */
function tokenOf({ name, children }) {
  if (name === "Delimited") {
    const [brackets, stream] = children.slice(-2);
    return { text: PUNCTUATION[brackets.name], inside: stream.children[0].children.map(tokenOf) };
  }
  const kind = field(children[0], "kind");
  const [first, second] = kind.children;
  switch (kind.name) {
    case "Ident":
      return { text: (second.name === "Yes" ? "r#" : "") + textOf(first), word: true };
    case "Lifetime":
      return { text: second?.name === "Yes" ? `'r#${textOf(first).slice(1)}` : textOf(first) };
    case "Literal":
      return { text: spellingOf(first), literal: first };
    case "DocComment":
      return { text: second.name === "Inner" ? "/*! */" : "/** */" };
    default: {
      // Older compilers write `BinOp(Plus)` and `BinOpEq(Plus)`.
      const text = PUNCTUATION[first?.name ?? kind.name] + (kind.name === "BinOpEq" ? "=" : "");
      return { text, joint: children[1].name === "Joint" };
    }
  }
}

/** @param {Node} args A `DelimArgs`. @returns {Token & {inside: Token[]}} */
function groupOf(args) {
  const inside = field(args, "tokens").children[0].children.map(tokenOf);
  return { text: PUNCTUATION[field(args, "delim").name], inside };
}

/**
 * Source for the tokens, with one space between them. Operators that touch stay so, as a procedural
 * macro can tell `<=>` from `<= >`.
 * @param {Token[]} tokens @returns {string}
 */
function print(tokens) {
  return tokens.map(({ text, inside, joint }, i) => {
    if (inside) return `${text[0]}${print(inside)}${text[1]} `;
    const next = tokens[i + 1]?.text ?? "";
    if (text.startsWith("/*") && text === next) return "";
    return joint && OPERATOR.test(text) && OPERATOR.test(next) ? text : `${text} `;
  }).join("");
}

/** The parts between commas. A last comma ends a part, and starts none. @param {Token[]} tokens */
function split(tokens) {
  /** @type {Token[][]} */
  const parts = [[]];
  for (const token of tokens) {
    if (token.text === ",") parts.push([]);
    else parts[parts.length - 1].push(token);
  }
  return parts[parts.length - 1].length > 0 ? parts : parts.slice(0, -1);
}

module.exports = { groupOf, print, split };
