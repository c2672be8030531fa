// Dart Sass's syntax tree, through the entry point that its makers' sass-parser uses. That
// package's own nodes would need PostCSS.
"use strict";
const { HOLE } = require("./embedded.cjs");

const { parse } = /** @type {any} */ (require("sass")).loadParserExports_();

/** Stands for the `%` of a keyframe, which becomes a name. */
const PERCENT = "\uE001";
const KEYFRAME = /^\s*\+?(\d+(\.\d+)?|\.\d+)(e[+-]?\d+)?%/i;

/**
 * This entry point reads every selector as a rule's, where the compiler waits to see if it is a
 * keyframe's. So the keyframe at which it stopped is respelled.
 * @param {string} text @param {number} at @returns {string | undefined}
 */
function withoutKeyframe(text, at) {
  if (text.slice(at - 2, at) === "}%") return text.slice(0, at - 1) + PERCENT + text.slice(at);
  const [written] = KEYFRAME.exec(text.slice(at)) ?? [];
  if (!written) return undefined;
  const name = ` ${PERCENT}${String(parseFloat(written)).replace(/[.+]/g, "_")}`;
  return text.slice(0, at) + name + text.slice(at + written.length);
}

/** @param {string} source @returns {any} */
function parseScss(source) {
  if (source.includes(PERCENT) || source.includes(HOLE))
    throw new SyntaxError("U+E000 and U+E001 are reserved");
  for (let text = source; ;) {
    try {
      return parse(text, "scss", undefined);
    } catch (error) {
      const { dartException: fault, message } = /** @type {any} */ (error);
      const next = fault?._span && withoutKeyframe(text, fault._span.start.offset);
      if (!next) throw new SyntaxError(String(message).split("\n")[0], { cause: error });
      text = next;
    }
  }
}

/** A node's class, without the digit that Dart's compiler adds. @param {object} node */
const kindOf = (node) => node.constructor.name.replace(/\d+$/, "");

module.exports = { PERCENT, kindOf, parseScss };
