// Validates SCSS, and answers with a digest of Dart Sass's tree. What Sass passes on as text is
// compared as CSS.
"use strict";
const { checkNamespace } = require("./css_check.cjs");
const { sheetMeaning } = require("./css_meaning.cjs");
const { components, statements } = require("./css_parse.cjs");
const { serveMeaning } = require("./digest.cjs");
const { HOLE } = require("./embedded.cjs");
const { PERCENT, kindOf, parseScss } = require("./scss_parse.cjs");

/**
 * @typedef {object} Place
 * @property {boolean} [query] In a media query, whose words have no case.
 * @property {boolean} [math] In the arithmetic of `calc()`.
 * @property {boolean} [frames] Where a rule may be a keyframe.
 */

// Positions, and what Dart derives from other fields.
const NO_MEANING = /span|_FI$|^\$ti$|^(comment|originalName|hasDeclarations)$/i;
const CASELESS_WORD = /^(initial|inherit|unset|revert|revert-layer|u\+[\da-f?-]+)$/i;
const SIGNS = new Map([
  ["+", 1],
  ["-", -1],
]);
const LAST_COMMENT = /\/\*[^]*\*\/$/;
const RAW_CALL = /^(-\w+-)?(calc|element|expression|type)\(|^progid:/i;

/** @param {string} text */
const lower = (text) => text.replace(/[A-Z]/g, (letter) => letter.toLowerCase());

/** The author's own names keep their case. @param {string} text */
const folded = (text) => (/^--|\uE000/.test(text) ? text : lower(text));

/** @param {number} value @param {string | null} unit */
const number = (value, unit) => [Object.is(value, -0) ? "-0" : String(value), lower(unit ?? "")];

/** An interpolation's text, with a hole for each expression. @param {any} node @returns {string} */
const textOf = (node) =>
  node.contents.map((/** @type {any} */ part) => (typeof part === "string" ? part : HOLE)).join("");

/**
 * @param {any} node An interpolation.
 * @param {(text: string) => unknown} read
 * @param {Place} place
 * @returns {unknown}
 */
function interpolated(node, read, place = {}) {
  const holes = node.contents.filter((/** @type {any} */ part) => typeof part !== "string");
  return [read(textOf(node)), meaning(holes, place)];
}

/** Reads it as CSS, between two other texts. @param {any} node */
const asCss = (node, before = "--a:", after = "") =>
  interpolated(node, (text) => sheetMeaning(statements(components(before + text + after))));

/** @param {any} node */
const caseless = (node) => interpolated(node, folded);

/**
 * Sass copies a comment that touches the name, which harms only the names of nested properties.
 * @param {any} declaration
 */
const propertyOf = ({ name, children }) =>
  interpolated(name, (text) => folded(children ? text : text.replace(LAST_COMMENT, "")));

/**
 * Every field that has a meaning, but for those that are given.
 * @param {any} node @param {Place} place @param {Record<string, unknown>} given @returns {unknown}
 */
function fields(node, place, given = {}) {
  const keys = Object.keys(node).filter((key) => !NO_MEANING.test(key));
  return [kindOf(node), keys.map((key) => (key in given ? given[key] : meaning(node[key], place)))];
}

/** As a property's value, `a,` is printed as `a`. @param {any} node */
const printed = (node) =>
  node && kindOf(node) === "ListExpression" && !node.hasBrackets && node.contents.length === 1
    ? node.contents[0]
    : node;

/** The compiler asks this only as it evaluates. @param {any} node */
function checkSum({ operator, left, right, span }) {
  if (operator.operator !== "+" && operator.operator !== "-") return;
  const start = span.start.offset;
  const between = span.text.slice(left.span.end.offset - start, right.span.start.offset - start);
  if (!/^[\s/][^]*[\s/]$/.test(between))
    throw new SyntaxError(`expected spaces around ${operator.operator}`);
}

/** @type {Record<string, (node: any, place: Place) => unknown>} */
const KINDS = {
  Stylesheet: (node) => meaning(node.children, {}),
  Interpolation: (node, { query }) => interpolated(node, (text) => text, { query }),
  ColorExpression: (node) => ["colour", lower(node.span.text)],
  NumberExpression: (node) => number(node.value, node.unit),
  StringExpression(node, { query }) {
    if (node.hasQuotes) return ["quoted", meaning(node.text, {})];
    const text = textOf(node.text);
    if (RAW_CALL.test(text)) return ["call", asCss(node.text)];
    return [
      "word",
      query || CASELESS_WORD.test(text) ? caseless(node.text) : meaning(node.text, {}),
    ];
  },
  FunctionExpression: (node, { query }) =>
    fields(node, { query, math: !node.namespace && /^(calc|clamp)$/i.test(node.name) }),
  // `- 1` is `-1`, but calc() takes only the latter.
  UnaryOperationExpression(node, place) {
    const { operator, operand } = node;
    const sign = SIGNS.get(operator.operator);
    if (!sign || place.math || kindOf(operand) !== "NumberExpression") return fields(node, place);
    return number(sign * operand.value, operand.unit);
  },
  BinaryOperationExpression(node, place) {
    if (place.math) checkSum(node);
    return fields(node, place);
  },
  // The parser drops the module of `a.$b: c`, which names no parameter.
  ArgumentList(node, place) {
    const spans = listOf(node.namedSpans.get$values(node.namedSpans));
    if (spans.some((/** @type {any} */ { text }) => !text.startsWith("$")))
      throw new SyntaxError("a keyword argument has a module");
    return fields(node, place);
  },
  Declaration: (node) =>
    fields(
      node,
      {},
      {
        name: propertyOf(node),
        value: node.parsedAsSassScript ? meaning(printed(node.value), {}) : asCss(node.value.text),
      },
    ),
  StyleRule: (node, place) =>
    fields(node, {}, { parsedSelector: meaning(node.parsedSelector, place) }),
  InterpolatedTypeSelector(node, { frames }) {
    const text = textOf(node.name.name);
    if (!frames && text.includes(PERCENT)) throw new SyntaxError("a keyframe outside @keyframes");
    return frames && /^(from|to)$/i.test(text)
      ? fields(node, {}, { name: lower(text) })
      : fields(node, {});
  },
  InterpolatedAttributeSelector: (node) =>
    fields(
      node,
      {},
      {
        value: node.value && asCss(node.value, "[a=", "]{}"),
        modifier: node.modifier && caseless(node.modifier),
      },
    ),
  InterpolatedPseudoSelector(node) {
    const opener = /^nth-/i.test(textOf(node.name)) ? ":nth-child(" : ":a(";
    return fields(
      node,
      {},
      {
        name: caseless(node.name),
        argument: node.argument && asCss(node.argument, opener, "){}"),
      },
    );
  },
  ExtendRule: (node) => fields(node, {}, { selector: asCss(node.selector, "@extend ") }),
  MediaRule: (node, place) =>
    fields(node, place, {
      query: interpolated(node.query, (text) => lower(text).replace(/ +/g, " "), { query: true }),
    }),
  AtRule(node, place) {
    const name = lower(textOf(node.name));
    const prelude = node.value ? textOf(node.value) : "";
    if (name === "namespace" && !prelude.includes(HOLE)) checkNamespace(components(prelude));
    const frames = place.frames || /keyframes$|\uE000/.test(name);
    return fields(
      node,
      { frames },
      {
        name: caseless(node.name),
        value: prelude.trim() ? asCss(node.value, `@${name} `) : null,
      },
    );
  },
  // A block that is passed on may end up within @keyframes.
  MixinRule: (node) => fields(node, { frames: true }),
  ContentBlock: (node) => fields(node, { frames: true }),
  StaticImport: (node) =>
    fields(
      node,
      {},
      {
        url: asCss(node.url),
        modifiers: node.modifiers && asCss(node.modifiers, "@import "),
      },
    ),
  SupportsAnything: (node) => ["anything", asCss(node.contents)],
  SupportsFunction: (node) => [
    caseless(node.name),
    asCss(node.$arguments, `--a:${textOf(node.name)}(`, ")"),
  ],
  SupportsDeclaration(node) {
    const name = kindOf(node.name) === "StringExpression" && !node.name.hasQuotes && node.name.text;
    if (!name) return fields(node, {});
    const value = textOf(name).startsWith("--") ? asCss(node.value.text) : meaning(node.value, {});
    return fields(node, {}, { name: caseless(name), value });
  },
};

/** @param {any} node @param {Place} place @returns {unknown} */
function meaning(node, place) {
  if (node === null || typeof node !== "object") return node;
  if (Array.isArray(node)) {
    // A copy, as Dart's lists carry their types.
    return [...node]
      .filter((one) => !kindOf(one).endsWith("Comment"))
      .map((one) => meaning(one, place));
  }
  // A member of an enumeration.
  if (node._name) return node._name;
  const kind = kindOf(node);
  if (kind.endsWith("Uri")) return String(node);
  if (node.get$keys) {
    const keys = listOf(node.get$keys(node));
    return keys.map((key) => [key, meaning(node.$index(node, key), place)]);
  }
  if (node.get$iterator) return meaning(listOf(node), place);
  return kind in KINDS ? KINDS[kind](node, place) : fields(node, place);
}

/** @param {any} iterable One of Dart's. @returns {unknown[]} */
function listOf(iterable) {
  const items = [];
  for (const at = iterable.get$iterator(iterable); at.moveNext$0();) items.push(at.get$current(at));
  return items;
}

serveMeaning((text) => JSON.stringify(meaning(parseScss(text), {})));
