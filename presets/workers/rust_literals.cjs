// The values of Rust's literals.
"use strict";

const { field } = require("./rust_dump.cjs");

/** @typedef {import("./rust_dump.cjs").Node} Node */

/** @type {Record<string, string>} */
const ESCAPES = { n: "\n", r: "\r", t: "\t", 0: "\0" };
const ESCAPE = /\\(?:x(..)|u\{([^}]*)\}|(\n[ \t\n\r]*)|(.))/gs;

/** @param {string} text @param {(character: string) => string} encode Applied to each `\u{…}`. */
function unescape(text, encode = (character) => character) {
  return text.replace(ESCAPE, (_, byte, point, continuation, plain) => {
    if (byte) return String.fromCharCode(parseInt(byte, 16));
    if (point) return encode(String.fromCodePoint(parseInt(point.replaceAll("_", ""), 16)));
    return continuation ? "" : (ESCAPES[plain] ?? plain);
  });
}

/** The text of a string in rustc's dump. @param {Node} quoted */
function textOf(quoted) {
  return unescape(quoted.name.slice(1, -1));
}

/** @param {Node} literal */
function partsOf(literal) {
  const kind = field(literal, "kind");
  const suffix = field(literal, "suffix").children.map(textOf).join("");
  const hashes = "#".repeat(Number(kind.children[0]?.name ?? 0));
  return { kind: kind.name, symbol: textOf(field(literal, "symbol")), suffix, hashes };
}

/** A literal as it was written, but with its continued lines joined. @param {Node} literal */
function spellingOf(literal) {
  const { kind, symbol, suffix, hashes } = partsOf(literal);
  const prefix = kind.startsWith("Byte") ? "b" : kind.startsWith("CStr") ? "c" : "";
  if (kind.endsWith("Raw")) return `${prefix}r${hashes}"${symbol}"${hashes}${suffix}`;
  const quote = kind.endsWith("Str") ? '"' : kind === "Char" || kind === "Byte" ? "'" : "";
  const joined = symbol.replace(ESCAPE, (escape) => (escape[1] === "\n" ? "" : escape));
  return prefix + quote + joined + quote + suffix;
}

/** @param {string} digits Without underscores. */
function decimalOf(digits) {
  const parts = /^(\d*)\.?(\d*)(?:e([+-]?\d+))?$/i.exec(digits);
  if (!parts) return digits;
  const [, whole, fraction, exponent = "0"] = parts;
  const significant = (whole + fraction).replace(/0+$/, "");
  if (!significant) return "0";
  return `${BigInt(significant)}e${BigInt(exponent) + BigInt(whole.length - significant.length)}`;
}

/** Its type and value. @param {Node} literal */
function valueOf(literal) {
  const { kind, symbol, suffix } = partsOf(literal);
  const digits = symbol.replaceAll("_", "");
  if (kind === "Float" || (kind === "Integer" && /^f\d+$/.test(suffix))) {
    return `Float ${decimalOf(digits)} ${suffix}`;
  }
  if (kind === "Integer") return `Integer ${BigInt(digits)} ${suffix}`;
  // As bytes, since a C string may hold both `\xe9` and `é`.
  const encode = (/** @type {string} */ text) => Buffer.from(text).toString("latin1");
  const bytes = kind.endsWith("Raw") ? encode(symbol) : unescape(encode(symbol), encode);
  return `${kind.replace("Raw", "")} ${JSON.stringify(bytes)} ${suffix}`;
}

module.exports = { textOf, spellingOf, valueOf };
