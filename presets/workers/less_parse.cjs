// Less's own syntax tree, with nothing imported or evaluated.
"use strict";
const less = require("less");

/** @param {string} source */
function parserOf(source) {
  const imports = { contents: { "a.less": source }, contentsIgnoredChars: {} };
  return new less.Parser({ processImports: false, quiet: true }, imports, { filename: "a.less" });
}

/**
 * In a custom property or an unknown prelude, Less parses what it can and copies the rest. Where
 * the one ends depends on the layout, so such a value gets its source, as `written`: the `code`
 * that was parsed, and the `text` that was copied, in which `//` opens no comment.
 * @param {any} parser
 */
function keepSources({ parsers, parserInput: input }) {
  const { permissiveValue } = parsers;
  const { $parseUntil } = input;
  let copiedFrom = -1;
  input.$parseUntil = (/** @type {unknown[]} */ ...args) => {
    copiedFrom = input.i;
    return $parseUntil(...args);
  };
  parsers.permissiveValue = (/** @type {unknown[]} */ ...args) => {
    const start = input.i;
    copiedFrom = -1;
    const node = permissiveValue.apply(parsers, args);
    const split = copiedFrom < 0 ? input.i : copiedFrom;
    const source = input.getInput();
    if (node)
      node.written = { code: source.slice(start, split), text: source.slice(split, input.i) };
    return node;
  };
}

/**
 * Less drops a `+` or `-` that no operand follows. The sum is only marked, as `unfinished`, since
 * the parser may yet go back and read it as a selector.
 * @param {any} parser
 */
function markUnfinishedSums({ parsers }) {
  const { addition, multiplication } = parsers;
  /** @type {unknown} */
  let lastOperand;
  parsers.multiplication = () => (lastOperand = multiplication.call(parsers));
  parsers.addition = () => {
    const node = addition.call(parsers);
    if (node && !lastOperand) node.unfinished = true;
    return node;
  };
}

/**
 * Less takes a block as the next argument without a comma. Such a block is marked as `unparted`.
 * @param {any} parser
 */
function markUnpartedArguments({ parsers, parserInput: input }) {
  const { detachedRuleset, expression } = parsers;
  let lastEnd = -1;
  parsers.expression = () => {
    const node = expression.call(parsers);
    if (node) lastEnd = input.i;
    return node;
  };
  parsers.detachedRuleset = () => {
    const follows = input.i === lastEnd;
    const node = detachedRuleset.call(parsers);
    if (node && follows) node.unparted = true;
    return node;
  };
}

/** @param {string} source @returns {any} */
function parseLess(source) {
  const parser = parserOf(source);
  keepSources(parser);
  markUnfinishedSums(parser);
  markUnpartedArguments(parser);
  let sheet;
  parser.parse(source, (/** @type {any} */ error, /** @type {any} */ root) => {
    if (error) throw new SyntaxError(error.message);
    sheet = root;
  });
  return sheet;
}

/**
 * Less puts off parsing a simple value that ends in `;`. This is the step that it takes later.
 * @param {string} text @returns {any[] | undefined} The value, and any `!important`.
 */
function parseValue(text) {
  let parts;
  parserOf(text).parseNode(
    text,
    ["value", "important"],
    (/** @type {any} */ error, /** @type {any[]} */ nodes) => {
      if (!error && nodes[0]) parts = nodes;
    },
  );
  return parts;
}

module.exports = { parseLess, parseValue };
