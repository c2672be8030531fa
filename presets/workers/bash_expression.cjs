// The grammar of Bash arithmetic, which bash applies only when it runs.
"use strict";
const { HOLE, tokensOf } = require("./bash_arithmetic.cjs");

const UNKNOWN = new RegExp(`[[\\\\$"'\`${HOLE}]`);
const VARIABLE = /^[A-Za-z_]\w*(\[.*\])?$/s;
const NUMBER = /^\d[\w#@]*$/;
const STEP = /^(\+\+|--)$/;
const UNARY = /^[-+!~]$/;
const BINARY = /^([-+*/%&|^<>]|[<>=!]=|<<|>>|\*\*|&&|\|\|)$/;
const ASSIGNS = /^([-+*/%&|^]|<<|>>)?=$/;

/** Precedence does not decide what is valid, so it is left out. @param {string[]} tokens */
function checkTokens(tokens) {
  let at = 0;
  /** @param {RegExp} wanted */
  const take = (wanted) => at < tokens.length && wanted.test(tokens[at]) && ++at > 0;
  /** @param {boolean} holds */
  function need(holds) {
    if (!holds) throw new SyntaxError(`not an arithmetic expression: ${tokens.join(" ")}`);
  }
  /** @param {RegExp} open @param {RegExp} close */
  function enclosed(open, close) {
    if (!take(open)) return false;
    list();
    need(take(close));
    return true;
  }
  /** @returns {boolean} Whether it is a bare variable. */
  function operand() {
    let isSigned = false;
    while (take(UNARY)) isSigned = true;
    if (enclosed(/^\($/, /^\)$/) || take(NUMBER)) return false;
    const isStepped = take(STEP);
    need(take(VARIABLE));
    enclosed(/^\[$/, /^\]$/);
    return !isStepped && !take(STEP) && !isSigned;
  }
  function list() {
    do {
      let isVariable = operand();
      while (isVariable && take(ASSIGNS)) isVariable = operand();
      while (take(BINARY) || enclosed(/^\?$/, /^:$/)) operand();
    } while (take(/^,$/));
  }
  if (tokens.length > 0) list();
  need(at === tokens.length);
}

/**
 * Throws if bash would refuse the expression whenever it ran. Little is known before then of one
 * with an expansion, a quote or a subscript, which may be a key.
 * @param {string} text @param {Set<string>} associative
 */
function checkExpression(text, associative) {
  const tokens = tokensOf(text, associative);
  if (!tokens.some((token) => UNKNOWN.test(token))) checkTokens(tokens);
  else if (
    tokens
      .join(" ")
      .replace(/\[.*\]/s, "")
      .includes(" # ")
  )
    throw new SyntaxError(`a comment in arithmetic: ${text}`);
}

/** @param {string} text As `withOperands` gives it. @param {Set<string>} associative */
const checkStrictly = (text, associative) => checkTokens(tokensOf(text, associative));

/**
 * An expansion may bring operators, but a formatter has to take it for an operand, or for a base.
 * @param {string} text @param {{text: string}[]} holes
 */
function withOperands(text, holes) {
  const fillings = holes.map((hole) => /^(""|\$.)$/.exec(hole.text)?.[0] ?? "$a").values();
  return text
    .replaceAll(HOLE, () => fillings.next().value ?? "")
    .replaceAll('""', "")
    .replace(/\$([!?#$]|\w+(?=#))/g, "2")
    .replace(/\$[\w@*-]/g, "a");
}

module.exports = { checkExpression, checkStrictly, withOperands };
