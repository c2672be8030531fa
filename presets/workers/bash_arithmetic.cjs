// Takes the blanks out of Bash arithmetic, where they mean nothing. Bash keeps arithmetic as text
// until it runs, so this must be exact for text that is no expression too.
"use strict";

// Stands for an expansion or for quoted text. No byte of a script is read as this character.
const HOLE = "\uFFFC";
const NAME = `[\\w#@$\\\\.\\x80-\\xff${HOLE}]`;
// `++` and `--` are one token only beside a variable: `1--1` is `1 - -1`.
const POSTFIX = `(?<=[\\]${HOLE}]\\s*|(?<!\\w)[A-Za-z_]\\w*\\s*)(?:\\+\\+|--)`;
const PREFIX = `(?:\\+\\+|--)(?=\\s*[A-Za-z_$${HOLE}])`;
const OPERATOR = /<<=?|>>=?|\*\*|&&|\|\||[-+*/%&|^<>=!]=/.source;
const TOKEN = `\\\\\\n|${NAME}+|(?=[-+])(?:${POSTFIX}|${PREFIX})|${OPERATOR}|[^ \\t\\n]`;

/**
 * The index after the bracket that closes the one at `open`.
 * @param {string} text @param {number} open
 */
function afterBrackets(text, open) {
  let depth = 0;
  for (let at = open; at < text.length; at++) {
    if (text[at] === "[") depth++;
    if (text[at] === "]" && --depth === 0) return at + 1;
  }
  return text.length;
}

/**
 * The key of an associative array is one token with its name.
 * @param {string} text @param {Set<string>} associative
 */
function tokensOf(text, associative) {
  const token = new RegExp(TOKEN, "g");
  const tokens = [];
  for (let match; (match = token.exec(text));) {
    if (text[token.lastIndex] === "[" && associative.has(match[0])) {
      token.lastIndex = afterBrackets(text, token.lastIndex);
    }
    if (match[0] !== "\\\n") tokens.push(text.slice(match.index, token.lastIndex));
  }
  return tokens;
}

/** @param {string} text @param {Set<string>} associative */
const respace = (text, associative) => tokensOf(text, associative).join(" ");

module.exports = { HOLE, afterBrackets, respace, tokensOf };
