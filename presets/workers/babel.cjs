// Validates JavaScript or TypeScript, and answers with a digest of its meaning.
//   babel.cjs jsx|typescript
"use strict";
const crypto = require("node:crypto");
const { parse } = require("@babel/parser");
const { serve } = require("./protocol.cjs");

const LAYOUT = new Set(["start", "end", "loc", "range", "extra", "comments", "errors", "raw"]);
// Formatters lay out the code inside templates with these tags.
const EMBEDDED = /^(css|keyframes|createGlobalStyle|styled|html|gql|graphql|markdown|md|describe|it|test)$/;

/** @param {any} node @returns {string} */
function rootName(node) {
  const inner = node.object ?? node.callee;
  return inner ? rootName(inner) : (node.name ?? "");
}

/** @param {any} node @param {string} operator @returns {any[]} */
function operands(node, operator) {
  return node.type === "LogicalExpression" && node.operator === operator
    ? [...operands(node.left, operator), ...operands(node.right, operator)]
    : [node];
}

/** @param {any} node @returns {any[]} */
function steps(node) {
  return node.type === "SequenceExpression" ? node.expressions.flatMap(steps) : [node];
}

/**
 * Children as React sees them, with neighbouring text joined.
 * @param {any[]} children @returns {any[]}
 */
function jsxChildren(children) {
  /** @type {any[]} */
  const seen = [""];
  for (const child of children) {
    const { type, value } = child.expression ?? child;
    if (type === "JSXText") {
      seen[seen.length - 1] += value.replace(/^[ \t\r\n]*\n[ \t\r\n]*|[ \t\r\n]*\n[ \t\r\n]*$/g, "");
    } else if (type === "StringLiteral" && value === " ") {
      seen[seen.length - 1] += value;
    } else if (type !== "JSXEmptyExpression") {
      seen.push(child, "");
    }
  }
  return seen.map((item) => (typeof item === "string" ? item.replace(/[ \t\r\n]+/g, " ") : item));
}

/** @param {any} node @returns {any} */
function simplify(node) {
  switch (node.type) {
    case "LogicalExpression":
      return [node.operator, ...operands(node, node.operator)];
    case "SequenceExpression":
      return [",", ...steps(node)];
    case "RegExpLiteral":
      return ["regex", node.pattern, [...node.flags].sort()];
    case "BigIntLiteral":
      return ["bigint", String(BigInt(node.value))];
    case "DirectiveLiteral":
      return node.value;
    case "JSXElement":
    case "JSXFragment":
      return { ...node, children: jsxChildren(node.children) };
    case "TaggedTemplateExpression":
      return EMBEDDED.test(rootName(node.tag)) ? [node.tag, node.quasi.expressions] : node;
    case "CallExpression":
    case "NewExpression":
      // `(a<b>)()` is `a<b>()`.
      return node.callee.type === "TSInstantiationExpression" && !node.typeParameters
        ? { ...node, callee: node.callee.expression, typeParameters: node.callee.typeParameters }
        : node;
    case "TSParenthesizedType":
      return simplify(node.typeAnnotation);
    case "TSUnionType":
    case "TSIntersectionType":
      return node.types.length === 1 ? simplify(node.types[0]) : node;
    case "TSEnumMember":
      return { ...node, id: String(node.id.name ?? node.id.value) };
    default:
      return node.key && !node.computed && node.key.type !== "PrivateName"
        ? { ...node, key: String(node.key.name ?? node.key.value) }
        : node;
  }
}

/**
 * The order of a node's keys depends on the path that the parser took to it.
 * @param {any} node @returns {any}
 */
function withSortedKeys(node) {
  if (!node.type) return node;
  const keys = Object.keys(node).filter((key) => !LAYOUT.has(key));
  return Object.fromEntries(keys.sort().map((key) => [key, node[key]]));
}

/** @param {string} key @param {any} value @returns {any} */
function meaningOnly(key, value) {
  if (LAYOUT.has(key)) return undefined;
  if (Array.isArray(value)) return value.filter((item) => item?.type !== "EmptyStatement");
  return value?.type ? withSortedKeys(simplify(value)) : value;
}

/**
 * Babel takes `infer` anywhere, and TypeScript only in what a conditional type extends.
 * @param {any} node @returns {boolean}
 */
function hasStrayInfer(node) {
  if (node === null || typeof node !== "object") return false;
  return (
    node.type === "TSInferType" ||
    Object.keys(node).some((key) => key !== "extendsType" && !LAYOUT.has(key) && hasStrayInfer(node[key]))
  );
}

/**
 * Babel takes some code that TypeScript's own parser does not, such as a break after `a.` in a type.
 * @param {string} text
 */
function askTypeScript(text) {
  const ts = require("typescript");
  const file = /** @type {any} */ (ts.createSourceFile("a.ts", text, ts.ScriptTarget.Latest));
  const [first] = file.parseDiagnostics;
  if (first) throw new SyntaxError(ts.flattenDiagnosticMessageText(first.messageText, " "));
}

const language = process.argv[2];

/** @param {string} text @param {any} syntax */
function parseAs(text, syntax) {
  return parse(text, {
    sourceType: "module",
    attachComment: false,
    // TypeScript also exports types from elsewhere, which Babel does not track.
    allowUndeclaredExports: language === "typescript",
    plugins: [syntax, "decorators", "decoratorAutoAccessors"],
  }).program;
}

/**
 * The text has no name to tell a declaration file by, where a constant needs no value.
 * @param {string} text
 */
function parseProgram(text) {
  try {
    return parseAs(text, language);
  } catch (error) {
    const { reasonCode } = /** @type {any} */ (error);
    if (language !== "typescript" || reasonCode !== "DeclarationMissingInitializer") throw error;
    return parseAs(text, [language, { dts: true }]);
  }
}

serve((text) => {
  try {
    const program = parseProgram(text);
    if (text.includes("infer") && hasStrayInfer(program)) {
      throw new SyntaxError("'infer' outside the 'extends' clause of a conditional type");
    }
    if (language === "typescript") askTypeScript(text);
    const meaning = JSON.stringify(program, meaningOnly);
    return { status: "ok", text: crypto.createHash("sha256").update(meaning).digest("hex") };
  } catch (error) {
    return { status: "error", text: String(error) };
  }
});
