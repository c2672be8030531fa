// Validates Less, and answers with a digest of its tree. What Less passes on as text is compared
// as CSS.
"use strict";
const { sheetMeaning } = require("./css_meaning.cjs");
const { components, statements } = require("./css_parse.cjs");
const { serveMeaning } = require("./digest.cjs");
const { HOLE } = require("./embedded.cjs");
const {
  checkCopiedValue,
  checkPrelude,
  checkProperty,
  checkRules,
  checkSelector,
  refuse,
} = require("./less_check.cjs");
const { parseLess, parseValue } = require("./less_parse.cjs");

/**
 * @typedef {object} Place
 * @property {boolean} [query] In a media query, whose words have no case.
 * @property {boolean} [math] In the arithmetic of `calc()`.
 * @property {boolean} [frames] Within `@keyframes`.
 */

// The fields that hold a node's meaning. The others are positions, links and caches.
/** @type {Record<string, string[]>} */
const FIELDS = {
  Anonymous: ["value"],
  Assignment: ["key", "value"],
  Condition: ["op", "lvalue", "rvalue", "negate"],
  Container: ["features", "rules"],
  DetachedRuleset: ["ruleset"],
  Element: ["value"],
  Expression: ["value", "parens"],
  Extend: ["selector", "option"],
  Import: ["path", "features", "options"],
  JavaScript: ["expression", "escaped"],
  MixinDefinition: ["name", "params", "condition", "variadic", "rules"],
  NamespaceValue: ["value", "lookups"],
  Negative: ["value"],
  Paren: ["value"],
  Property: ["name"],
  QueryInParens: ["op", "lvalue", "mvalue", "op2", "rvalue"],
  Value: ["value"],
  Variable: ["name"],
  VariableCall: ["variable"],
};
const CASELESS_WORD = /^(initial|inherit|unset|revert|revert-layer)$/i;
const INTERPOLATION = /[@$]\{[^{}\s]*\}/g;
const LINE_COMMENT =
  /("(?:[^"\\]|\\[^])*"|'(?:[^'\\]|\\[^])*'|url\([^"')]*\)|\/\*[^]*?\*\/|\\.)|\/\/.*/g;

/** The author's own names keep their case. @param {string} text */
const folded = (text) =>
  text.startsWith("--") ? text : text.replace(/[A-Z]/g, (letter) => letter.toLowerCase());

/** @param {string} text */
const withHoles = (text) => text.replace(INTERPOLATION, HOLE);

/** @param {string} text */
const asCss = (text) => [
  sheetMeaning(statements(components(withHoles(text)))),
  text.match(INTERPOLATION),
];

/** @param {{code: string, text: string}} written */
const withoutComments = ({ code, text }) => code.replace(LINE_COMMENT, "$1") + text;

/**
 * Less keeps some arguments of pseudo-classes as text and parses others, so all are printed again.
 * @param {any} node @returns {string}
 */
function selectorText(node) {
  if (typeof node === "string") {
    // Less would copy it into the CSS.
    if (node.startsWith("(") && node.replace(LINE_COMMENT, "$1") !== node)
      refuse("a line comment within a pseudo-class");
    return node;
  }
  switch (node?.type) {
    case "Selector":
      return node.elements.map(selectorText).join("");
    case "Element":
      return node.combinator.value + selectorText(node.value);
    case "Paren":
      return `(${selectorText(node.value)})`;
    case "Anonymous":
      return node.value;
    case "Quoted":
      return (node.escaped ? "~" : "") + node.quote + node.value + node.quote;
    case "Attribute": {
      const value = node.op ? node.op + selectorText(node.value) : "";
      return `[${selectorText(node.key)}${value} ${node.cif ?? ""}]`;
    }
    case "Variable":
      return `@{${node.name}}`;
    case "NamespaceValue":
      return `@{${node.value.variable}[${node.lookups.join("][")}]}`;
    default:
      return refuse("a part of a selector is missing");
  }
}

/** @param {any} node @param {Place} place */
function declaration({ name, value, important, merge }, { query }) {
  if (Array.isArray(name)) checkProperty(name);
  const isPlain = Array.isArray(name) && name.every(({ type }) => type === "Keyword");
  const text = isPlain ? name.map((part) => part.value).join("") : name;
  const key = typeof text === "string" && !text.startsWith("@") ? folded(text) : meaning(text, {});
  const isCustom = Array.isArray(name) && /^--/.test(name[0].value);
  const [only] = value.type === "Value" && value.value.length === 1 ? value.value : [value];
  const parts = only.type === "Anonymous" && !only.written && parseValue(only.value);
  if (parts) {
    [value, important] = parts;
  } else if (only.written || only.type === "Anonymous") {
    const copied = only.written ? withoutComments(only.written) : only.value;
    if (!isCustom) checkCopiedValue(withHoles(copied));
    return [key, merge || "", asCss(`--a:${copied}`)];
  }
  return [key, merge || "", meaning(value, { query }), Boolean(important)];
}

/** @type {Record<string, (node: any, place: Place) => unknown>} */
const KINDS = {
  Declaration: declaration,
  Color: ({ value }) => folded(value),
  Dimension: ({ value, unit }) => [
    Object.is(value, -0) ? "-0" : String(value),
    folded(unit.toString()),
  ],
  Keyword: ({ value }, { query }) => (query || CASELESS_WORD.test(value) ? folded(value) : value),
  UnicodeDescriptor: ({ value }) => folded(value),
  // Less undoes no escapes, so `~"\""` and `~'"'` differ.
  Quoted: ({ value, escaped }) => [value, escaped],
  Url: ({ value }) => (value.type === "Anonymous" ? value.value.trim() : meaning(value, {})),
  // Its functions have no case.
  Call: ({ name, args }, { query }) => [
    folded(name),
    meaning(args, { query, math: /^calc$/i.test(name) }),
  ],
  Operation({ op, operands, isSpaced }, place) {
    // Less prints it as it was spaced, and CSS needs the spaces.
    if (place.math && !isSpaced && (op === "+" || op === "-"))
      refuse(`expected spaces around ${op}`);
    return [op, meaning(operands, place)];
  },
  Selector(node, { frames }) {
    const text = selectorText(node);
    if (!frames) checkSelector(withHoles(text));
    return [
      asCss(frames ? `@keyframes a{${text}{}}` : `${text}{}`),
      meaning(node.extendList ?? [], {}),
      meaning(node.condition, {}),
    ];
  },
  Ruleset({ selectors, rules, firstRoot }, place) {
    checkRules(rules, Boolean(firstRoot));
    return [meaning(selectors, place), meaning(rules, place)];
  },
  MixinCall: ({ selector, arguments: args, important }) => [
    meaning(selector.elements, {}),
    meaning(args, {}),
    important,
  ],
  Media: ({ features, rules }) => [meaning(features, { query: true }), meaning(rules, {})],
  AtRule({ name, value, rules, declarations }) {
    const frames = name.endsWith("keyframes");
    const prelude = value?.written ? withoutComments(value.written) : "";
    checkPrelude(name, withHoles(prelude));
    return [
      name,
      value?.written ? asCss(`${name} ${prelude}`) : meaning(value, {}),
      meaning(declarations ?? rules, { frames }),
    ];
  },
};

/** @param {any} node @param {Place} place @returns {unknown} */
function meaning(node, place) {
  if (node === null || typeof node !== "object") return node ?? null;
  if (Array.isArray(node))
    return node.filter((one) => one?.type !== "Comment").map((one) => meaning(one, place));
  if (node.unfinished) refuse("a sum lacks an operand");
  if (node.unparted) refuse("expected a comma before {");
  // A parameter, an argument, or the options of an import.
  if (!node.type)
    return Object.keys(node)
      .sort()
      .map((key) => [key, meaning(node[key], place)]);
  // Less unwraps an argument of one part, unless a comment stands beside it.
  if (node.type === "Expression" && !node.parens) {
    const parts = /** @type {unknown[]} */ (meaning(node.value, place));
    return parts.length === 1 ? parts[0] : ["Expression", parts];
  }
  if (node.type in KINDS) return [node.type, KINDS[node.type](node, place)];
  const keys = FIELDS[node.type] ?? refuse(`fuzzd does not know Less's ${node.type}`);
  return [node.type, keys.map((key) => meaning(node[key], place))];
}

serveMeaning((text) => JSON.stringify(meaning(parseLess(text), {})));
