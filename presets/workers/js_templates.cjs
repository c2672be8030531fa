// Tells which language a template literal holds, by the conventions that formatters follow.
"use strict";
const { HOLE, embeddedMeaning } = require("./embedded.cjs");

/** @typedef {{text: string, comments: any[], path: any[]}} Context */

/** @type {[string, RegExp][]} */
const TAGS = [
  ["css", /^(css(\.global|\.resolve)?|keyframes|createGlobalStyle)$/],
  ["css", /^(styled(\.[^.(]+|\(\))|[A-Z][^.(]*\.extend)(\.[^.(]+\(\))?$/],
  ["graphql", /^(gql|graphql(\.experimental)?)$/],
  ["html", /^html$/],
  ["markdown", /^(md|markdown)$/],
  ["table", /^[fx]?(describe|it|test)(\.only|\.skip)?\.each$/],
];
const COMMENTS = new Map([
  [" HTML ", "html"],
  [" GraphQL ", "graphql"],
]);

/** @param {any} node @returns {string} Such as `styled().attrs()`. */
function shape(node) {
  if (node.type === "MemberExpression") return `${shape(node.object)}.${node.property.name ?? "?"}`;
  if (node.type === "CallExpression") return `${shape(node.callee)}()`;
  return node.name ?? "?";
}

/** @param {any} node @param {Context} context @returns {string | undefined} */
function byComment(node, { text, comments }) {
  if (!comments.some(({ value }) => COMMENTS.has(value))) return undefined;
  let start = node.start;
  for (const comment of comments.filter(({ end }) => end <= node.start).reverse()) {
    if (/[^\s(;]/.test(text.slice(comment.end, start))) break;
    if (comment.type === "CommentBlock" && COMMENTS.has(comment.value))
      return COMMENTS.get(comment.value);
    start = comment.start;
  }
  return undefined;
}

/**
 * The `template` and `styles` of an Angular component.
 * @param {any[]} path @returns {string | undefined}
 */
function inComponent(path) {
  const listed = path.at(-1).type === "ArrayExpression";
  const [decorator, call, , property] = listed ? path.slice(-5, -1) : path.slice(-4);
  if (decorator?.type !== "Decorator" || call.callee?.name !== "Component") return undefined;
  if (property?.type !== "ObjectProperty" || property.computed) return undefined;
  const name = property.key.name ?? property.key.value;
  if (name === "styles") return "css";
  return name === "template" && !listed ? "angular" : undefined;
}

/** A `css` attribute, or the content of `<style jsx>`. @param {any} owner */
function holdsStyle(owner) {
  if (owner.type === "JSXAttribute") return owner.name.name === "css";
  const { name, attributes } = owner.openingElement ?? {};
  return (
    name?.name === "style" && attributes.some((/** @type {any} */ one) => one.name?.name === "jsx")
  );
}

/** @param {any} node @param {Context} context @returns {string | undefined} */
function languageOf(node, context) {
  const { path } = context;
  const parent = path.at(-1);
  if (parent.quasi === node) {
    const tag = shape(parent.tag);
    return TAGS.find(([, pattern]) => pattern.test(tag))?.[0] ?? byComment(node, context);
  }
  if (parent.type === "JSXExpressionContainer" && holdsStyle(path.at(-2))) return "css";
  if (parent.type === "CallExpression" && parent.callee.name === "graphql") return "graphql";
  return inComponent(path) ?? byComment(node, context);
}

/**
 * Formatters take its backslashes as written, but for those before a backtick.
 * @param {string} raw
 */
const markdownIn = (raw) => raw.replace(/(\\*)\1\\`/g, "$1`");

/**
 * What the text between a template's expressions means. Text in no known language, or not valid in
 * its own, must stay as it is.
 * @param {any} node @param {Context} context @returns {string | string[]}
 */
exports.templateMeaning = (node, context) => {
  /** @type {{raw: string, cooked: string | null}[]} */
  const pieces = node.quasis.map((/** @type {any} */ { value }) => value);
  const language = languageOf(node, context);
  if (language && pieces.every(({ cooked }) => cooked !== null && !cooked.includes(HOLE))) {
    const texts = pieces.map(({ raw, cooked }) =>
      language === "markdown" ? markdownIn(raw) : cooked,
    );
    const meaning = embeddedMeaning(language, texts.join(HOLE));
    if (meaning !== undefined) return JSON.stringify([language, meaning]);
  }
  // A tag can read the escapes themselves.
  const tagged = context.path.at(-1).quasi === node;
  return pieces.map(({ raw, cooked }) => (tagged ? raw : (cooked ?? raw)));
};
