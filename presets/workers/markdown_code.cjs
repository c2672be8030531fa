// What the code in a fence, or in front matter, means. A reader sees its comments, so they count.
// Each library is loaded when it is first needed.
"use strict";
const { embeddedMeaning } = require("./embedded.cjs");

const STRING = String.raw`"(?:[^"\\\n]|\\[^])*"|'(?:[^'\\\n]|\\[^])*'`;
const C_COMMENT = String.raw`/\*[^]*?\*/|//.*`;
const STYLE_COMMENTS = new RegExp(String.raw`${STRING}|url\([^"')]*\)|(${C_COMMENT})`, "gi");
const GRAPHQL_COMMENTS = new RegExp(`"""[^]*?"""|${STRING}|(#.*)`, "g");
const JSON_TOKENS = new RegExp(String.raw`${STRING}|(${C_COMMENT})|[\w$.+-]+|\S`, "g");
const JSON_NUMBER = /^(-?)(0|[1-9]\d*)(?:\.(\d+))?(?:[eE]([+-]?\d+))?$/;
const POSITIONS = new Set(["start", "end", "loc", "extra"]);

/** @param {string} comment */
const wordsOf = (comment) => comment.trim().split(/\s+/);

/** @param {RegExp} tokens Captures those that are comments. @param {string} code */
const commentsIn = (tokens, code) =>
  [...code.matchAll(tokens)].flatMap(([, comment]) => (comment ? [wordsOf(comment)] : []));

/** @param {string} key @param {any} value @returns {unknown} */
function withoutLayout(key, value) {
  if (POSITIONS.has(key)) return undefined;
  if (Array.isArray(value)) return value.filter((node) => node?.type !== "EmptyStatement");
  if (!value?.key || value.computed) return value;
  return { ...value, key: value.key.name ?? value.key.value ?? value.key };
}

/** @param {string} code @param {any[]} plugins @returns {any} Babel's File. */
const parseExample = (code, plugins) =>
  require("@babel/parser").parse(code, {
    sourceType: "module",
    attachComment: false,
    errorRecovery: true,
    allowReturnOutsideFunction: true,
    plugins: [...plugins, "decorators", "decoratorAutoAccessors", "exportDefaultFrom"],
  });

/**
 * Formatters also take an example that is no program, as it declares a name twice or has Flow's
 * types. That is compared by Babel's tree, in which only layout, parentheses and quotes are lost.
 * @param {string} language @param {string[][]} dialects @returns {(code: string) => unknown}
 */
const script = (language, dialects) => (code) => {
  for (const plugins of dialects) {
    try {
      const { program, comments } = parseExample(code, plugins);
      return [
        embeddedMeaning(language, code) ?? JSON.stringify(program, withoutLayout),
        comments.map((/** @type {{value: string}} */ { value }) => wordsOf(value)),
      ];
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
    }
  }
  return embeddedMeaning(language, code);
};

/** @param {string} language @param {RegExp} tokens @returns {(code: string) => unknown} */
const commented = (language, tokens) => (code) => {
  const meaning = embeddedMeaning(language, code);
  return meaning === undefined ? undefined : [meaning, commentsIn(tokens, code)];
};

const styles = commented("css", STYLE_COMMENTS);

/**
 * An example may be a fragment, such as bare declarations, but a whole sheet must stay one.
 * @param {string} code
 */
function css(code) {
  const meaning = styles(code);
  if (meaning === undefined) return undefined;
  const { components, statements } = require("./css_parse.cjs");
  const { checkSheet } = require("./css_check.cjs");
  try {
    checkSheet(statements(components(code)));
    return ["sheet", meaning];
  } catch {
    return ["fragment", meaning];
  }
}

/**
 * A number's exact value, or else the token. As in json_values.py, `1` is not `1.0`, and an
 * exponent of zero counts as none.
 * @param {string} token
 */
function jsonValue(token) {
  const [, sign, whole, fraction = "", exponent = "0"] = JSON_NUMBER.exec(token) ?? [];
  if (!whole) return token;
  if (!fraction && BigInt(exponent) === 0n) return sign + whole;
  const digits = (whole + fraction).replace(/^0+/, "");
  let end = digits.length;
  while (digits[end - 1] === "0") end--;
  const scale = end ? BigInt(exponent) + BigInt(digits.length - end - fraction.length) : 0n;
  return [sign + digits.slice(0, end), String(scale)];
}

/** By tokens, as JavaScript's quotes and parentheses would damage it. @param {string} code */
function json(code) {
  if (embeddedMeaning("json", code) === undefined) return undefined;
  const tokens = [...code.matchAll(JSON_TOKENS)].flatMap(([all, comment]) => (comment ? [] : all));
  return [
    tokens
      .filter((token, at) => token !== "," || !["]", "}"].includes(tokens[at + 1]))
      .map(jsonValue),
    commentsIn(JSON_TOKENS, code),
  ];
}

/** @param {any} node @returns {unknown} */
function yamlNode(node) {
  if (!node) return null;
  if ("key" in node) return [yamlNode(node.key), yamlNode(node.value)];
  // Only a plain scalar can be anything but a string.
  const value = node.items?.map(yamlNode) ?? [node.type === "PLAIN", node.source];
  if (node.type === "PLAIN" && !node.source && !node.tag && !node.anchor) return null;
  return [node.constructor.name, node.tag, node.anchor, value];
}

/** @param {string} code */
function yaml(code) {
  const { Lexer, parseAllDocuments } = require("yaml");
  const documents = parseAllDocuments(code, { schema: "failsafe", uniqueKeys: false });
  if (documents.some(({ errors }) => errors.length > 0)) return undefined;
  return [
    documents.map(({ contents }) => yamlNode(contents)),
    [...new Lexer().lex(code)].filter((token) => token.startsWith("#")).map(wordsOf),
  ];
}

/** @type {[string, (code: string) => unknown][]} */
const READERS = [
  ["javascript js jsx mjs cjs es6 node flow", script("javascript", [["jsx"], ["jsx", "flow"]])],
  ["typescript ts mts cts angular-ts", script("typescript", [["typescript"]])],
  ["tsx", script("typescript", [["typescript", "jsx"]])],
  ["json jsonc jsonl geojson webmanifest", json],
  ["json5", commented("json", JSON_TOKENS)],
  ["css", css],
  ["scss less postcss pcss", styles],
  ["graphql gql", commented("graphql", GRAPHQL_COMMENTS)],
  ["yaml yml", yaml],
  ["html htm xhtml", (code) => embeddedMeaning("html", code)],
  ["angular angular-html vue", (code) => embeddedMeaning("angular", code)],
  ["markdown md mdx", (code) => require("./markdown_meaning.cjs").documentMeaning(code)],
];
const BY_NAME = new Map(
  READERS.flatMap(([names, read]) => names.split(" ").map((name) => [name, read])),
);

/**
 * @param {string} info What follows the fence's opener. @param {string} code
 * @returns {unknown} The code itself, if its language is unknown or it is not valid in it.
 */
exports.codeMeaning = (info, code) => {
  const [name] = info.toLowerCase().split(/[^\w-]/);
  const meaning = BY_NAME.get(name)?.(code);
  return meaning === undefined ? code : [meaning];
};
