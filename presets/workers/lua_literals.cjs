// The values of Lua's strings and numbers, the same whichever parser has read them.
"use strict";

/** @type {Record<string, string>} */
const ESCAPES = { a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" };
const LINE_BREAK = /\r\n?|\n\r?/g;
const ESCAPE =
  /\\(?:(\d{1,3})|x([\da-fA-F]{2})|u\{([\da-fA-F]+)\}|(z[ \t-\r]*)|(\r\n?|\n\r?)|([^]))/g;

/** Lua's UTF-8, which has surrogates and goes up to 2^31. @param {number} code */
function utf8(code) {
  if (code < 0x80) return String.fromCharCode(code);
  const bytes = [];
  let room = 0x3f;
  for (; code > room; code >>>= 6, room >>= 1) bytes.unshift(0x80 | (code & 0x3f));
  return String.fromCharCode(((~room << 1) & 0xff) | code, ...bytes);
}

/**
 * @param {string} body What stands between quotes, one character for each byte.
 * @param {boolean} onlyLua51 There `"\x41"` is not `"A"`, though it may be meant for a later Lua.
 */
function decode(body, onlyLua51) {
  return body.replace(ESCAPE, (escape, decimal, hex, code, skip, lineBreak, other) => {
    if (decimal) return String.fromCharCode(Number(decimal));
    if (lineBreak) return "\n";
    if (other) return ESCAPES[other] ?? other;
    if (onlyLua51) return `\uFFFC${escape.replace(LINE_BREAK, "\n")}`;
    return skip ? "" : hex ? String.fromCharCode(parseInt(hex, 16)) : utf8(parseInt(code, 16));
  });
}

/** @param {string} raw @param {boolean} onlyLua51 */
function stringValue(raw, onlyLua51) {
  if (raw[0] !== "[") return decode(raw.slice(1, -1), onlyLua51);
  const bracket = raw.indexOf("[", 1) + 1;
  return raw.slice(bracket, -bracket).replace(LINE_BREAK, "\n").replace(/^\n/, "");
}

/** The type and the value. @param {string} raw */
function numberValue(raw) {
  const [, digits, suffix] = /^(.*?)(u?ll|i|)$/.exec(raw.toLowerCase().replaceAll("_", "")) ?? [];
  if (/^(\d+|0x[\da-f]+|0b[01]+)$/.test(digits) && suffix !== "i") {
    const integer = BigInt(digits);
    // A decimal integer that is too large is a float.
    if (suffix || digits[1] === "x" || integer < 2n ** 63n) return `integer ${integer}${suffix}`;
  }
  const hex = /^0x([\da-f]*)\.?([\da-f]*)(?:p(.+))?$/.exec(digits);
  if (!hex) return `float ${Number(digits)}${suffix}`;
  const exponent = Number(hex[3] ?? 0) - 4 * hex[2].length;
  // In two steps, as the power alone may be out of range.
  const half = Math.trunc(exponent / 2);
  return `float ${Number(`0x0${hex[1]}${hex[2]}`) * 2 ** half * 2 ** (exponent - half)}${suffix}`;
}

module.exports = { decode, numberValue, stringValue };
