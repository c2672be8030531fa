// What the expressions in an Angular template mean. Angular's own compiler needs a newer Node.js than
// Debian has, so they are read as TypeScript where they can be, and otherwise word by word.
"use strict";
const { embeddedMeaning } = require("./embedded.cjs");

const STRING = String.raw`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`;
const WORD = new RegExp(
  String.raw`${STRING}|\d[\w.]*|[\w$]+|\?[?.]|\|\||&&|[=!<>]=*|\*\*|\S`,
  "gs",
);
const PARENTHESES = String.raw`\((?:[^()]|\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\))*\)`;
const BLOCKS = String.raw`case|content|default(?:\s+never)?|defer|else(?:\s+if)?|empty|error|for|if|loading|placeholder|switch`;
const PLURAL = String.raw`[^{},]+,\s*(?:plural|select|selectordinal)\s*,\s*`;
// An interpolation, a `@let`, the head of a block such as `@if (a)`, the head of a plural, or a brace.
const SYNTAX = new RegExp(
  `(${[
    String.raw`\{\{(?!\{|${PLURAL})[^]*?\}\}`,
    String.raw`\s*@let\s(?:${STRING}|[^;"'])*;\s*`,
    String.raw`\s*@(?:${BLOCKS})\b\s*(?:${PARENTHESES}\s*)?(?:;\s*)?`,
    String.raw`\s*\{${PLURAL}`,
    String.raw`\s*\{(?:(?!\{)|(?=\{\{|\{${PLURAL}))\s*|\s*\}\s*`,
  ].join("|")})`,
);
const HEAD = /^(@let\s[^=]*=)([^]*)$|^(@[^(]*)\(([^]*)\)$/;

/** @param {string} code @returns {string[]} */
const split = (code) => code.match(WORD) ?? [];

/**
 * Writes the pipe `a | b: c` as `a ? $pipe : b ^ c`, which binds as loosely.
 * @param {string[]} words
 */
function withoutPipes(words) {
  const levels = [{ piped: false, conditions: 0 }];
  return words.map((word) => {
    const level = levels[levels.length - 1];
    if ("([{".includes(word)) levels.push({ piped: false, conditions: 0 });
    else if (")]}".includes(word) && levels.length > 1) levels.pop();
    else if (word === "," || word === "|") level.piped = word === "|";
    else if (word === "?") level.conditions++;
    else if (word === ":" && level.conditions > 0) level.conditions--;
    else if (word === ":" && level.piped) return "^";
    return word === "|" ? "? $pipe :" : word;
  });
}

/**
 * Strings are without their quotes, and lists without their last separator.
 * @param {string[]} words
 */
function plain(words) {
  return words
    .map((word, index) => {
      if (!/^["']./s.test(word)) return word;
      const isKey = ["{", ","].includes(words[index - 1]) && words[index + 1] === ":";
      return (isKey ? "" : '"') + word.slice(1, -1);
    })
    .filter(
      (word, index) => !(word === "," || word === ";") || !")]}".includes(words[index + 1] ?? ""),
    );
}

/** @param {string} code @returns {unknown} */
function expression(code) {
  const words = split(code);
  const source = words.includes("|") ? withoutPipes(words).join(" ") : code;
  return (
    embeddedMeaning("typescript", `(${source}\n)`) ??
    embeddedMeaning("typescript", source) ??
    plain(words)
  );
}

/**
 * The head of a block, or a structural directive: expressions among other words.
 * @param {string} code
 */
function clauses(code) {
  const [, keyword = "", list = code] =
    HEAD.exec(code.trim())?.filter((part) => part !== undefined) ?? [];
  const words = split(list);
  const end = words.includes(";") ? words.indexOf(";") : words.length;
  // In a directive, the `;` after a lone name is optional.
  const source = `(${withoutPipes(words.slice(0, end)).join(" ")})`;
  const first = keyword || end > 1 ? embeddedMeaning("typescript", source) : undefined;
  const others = first === undefined ? words : words.slice(end);
  return [split(keyword), first, plain(others).filter((word) => word !== ";")];
}

/** @param {string} text @param {(text: string) => string} shown @returns {unknown[]} */
function angularText(text, shown) {
  return text.split(SYNTAX).map((piece, index) => {
    if (index % 2 === 0) return shown(piece);
    return piece.startsWith("{{") ? ["{{", expression(piece.slice(2, -2))] : ["@", clauses(piece)];
  });
}

/**
 * @param {string} name
 * @param {string} value
 * @returns {unknown} Undefined for a plain attribute.
 */
function angularAttribute(name, value) {
  if (name.startsWith("*")) return clauses(value);
  if (/^(\[|\(|bind-|bindon-|on-)/.test(name)) return [expression(value)];
  if (!value.includes("{{")) return undefined;
  return value
    .split(/\{\{([^]*?)\}\}/)
    .map((piece, index) => (index % 2 === 0 ? piece : [expression(piece)]));
}

module.exports = { angularAttribute, angularText };
