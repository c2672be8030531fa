// Brings a Rust syntax tree into a form that is equal exactly for programs of the same meaning.
"use strict";

const { attributeArguments, mergeAttributes } = require("./rust_attributes.cjs");
const { make, field, contains, namesOf } = require("./rust_dump.cjs");
const { sortImports } = require("./rust_imports.cjs");
const { valueOf } = require("./rust_literals.cjs");

/** @typedef {import("./rust_dump.cjs").Node} Node */
/** @typedef {{edition: string, inMacro: boolean}} Context */

const JUMPS = ["Ret", "Break", "Continue"];
const LOOPS = ["While", "ForLoop", "Loop"];

/** @param {Node} node */
const kindOf = (node) => field(node, "kind");
/** @param {Node} node */
const attributesOf = (node) => field(node, "attrs").children;

/**
 * Whether it has a `break` with a value that names no label, and no inner loop takes it.
 * @param {Node} node @returns {boolean}
 */
function breaksWithValue({ name, children }) {
  if (name === "Break" && children[0].name === "None" && children[1].name === "Some") return true;
  return !LOOPS.includes(name) && children.some(breaksWithValue);
}

/** Whether a `;` after it discards nothing. @param {Node} expression */
function hasNoValue(expression) {
  const { name, children } = kindOf(expression);
  if (name !== "Loop") return JUMPS.includes(name) || LOOPS.includes(name);
  const [body, label] = children;
  const leavesByLabel = (/** @type {Node} */ node) =>
    node.name === "Break" &&
    node.children[1].name === "Some" &&
    label.name === "Some" &&
    node.children[0].children[0]?.name === label.children[0].name;
  return !breaksWithValue(body) && !contains(body, leavesByLabel);
}

/** A statement as an item, a bare expression, or one under `Semi`. @param {Node} statement */
function plainStatement(statement) {
  const kind = kindOf(statement);
  const [inner] = kind.children;
  if (kind.name === "MacCall") {
    const call = make("MacCall", [field(inner, "mac")], "kind");
    const expression = make("Expr", [call, field(inner, "attrs")]);
    return field(inner, "style").name === "Semicolon" ? make("Semi", [expression]) : expression;
  }
  const isBare =
    ["Item", "Expr"].includes(kind.name) || (kind.name === "Semi" && hasNoValue(inner));
  return isBare ? inner : kind;
}

/**
 * The body of an arm or a closure, without braces around one expression.
 * @param {Node} body @returns {Node}
 */
function withoutBraces(body) {
  const { name, children } = kindOf(body);
  if (name !== "Block" || attributesOf(body).length > 0) return body;
  const [block, label] = children;
  const [only, ...rest] = field(block, "stmts").children;
  if (label.name !== "None" || field(block, "rules").name !== "Default") return body;
  return only?.name === "Expr" && rest.length === 0 ? withoutBraces(only) : body;
}

/**
 * A macro sees a pair of parentheses, so there only doubled ones go.
 * @param {Node} node @param {Context} context
 */
function withoutParentheses(node, { inMacro }) {
  const { name, children } = kindOf(node);
  if (name !== "Paren" || (inMacro && kindOf(children[0]).name !== "Paren")) return node;
  return attributesOf(node).length > 0 ? node : children[0];
}

/** @param {Node} abi */
const isC = (abi) => field(abi.children[0] ?? abi, "symbol_unescaped").name === '"C"';

/**
 * By a node's name, what replaces it. Its children are in normal form already.
 * @type {Map<string, (node: Node, context: Context) => Node>}
 */
const REWRITES = new Map(
  Object.entries({
    Expr: withoutParentheses,
    Ty: withoutParentheses,
    Pat: (node, context) => {
      const { name, children } = kindOf(node);
      const isLoneAlternative = name === "Or" && children[0].children.length === 1;
      return isLoneAlternative ? children[0].children[0] : withoutParentheses(node, context);
    },
    Lit: (node) => (field(node, "symbol").name ? make(valueOf(node)) : node),
    Stmt: plainStatement,
    Arm: (node) => {
      const body = field(node, "body");
      body.children = body.children.map(withoutBraces);
      return node;
    },
    Closure: (node) =>
      make(
        node.name,
        node.children.map((child) => (child.label === "body" ? withoutBraces(child) : child)),
      ),
    Explicit: (node) => (node.label === "ext" && isC(node) ? make("Implicit") : node),
    Some: (node) => {
      const [inner] = node.children;
      const noArguments =
        node.label === "args" &&
        inner?.name === "AngleBracketed" &&
        field(inner.children[0], "args").children.length === 0;
      return noArguments || (node.label === "abi" && isC(node)) ? make("None") : node;
    },
    // A visibility's path starts at the root in 2015, and later neither spelling is valid.
    Restricted: (node) =>
      make(
        node.name,
        namesOf(field(node, "path"))
          .filter((name) => name !== "{{root}}")
          .map((name) => make(name)),
      ),
    "[": (node, { edition }) => {
      if (node.label === "attrs") return make("[", mergeAttributes(node.children));
      const members = node.children.filter(({ name }) => name !== "Empty");
      return make("[", sortImports(members, edition));
    },
  }),
);

/**
 * The arguments of its macros must have been replaced.
 * @param {Node} node @param {Context} context @returns {Node}
 */
function normalize(node, context) {
  if (node.children.length === 0) return node;
  if (node.name === "DelimArgs") return attributeArguments(node);
  const copy = make(
    node.name,
    node.children.map((child) => normalize(child, context)),
    node.label,
  );
  const { name, children } = REWRITES.get(node.name)?.(copy, context) ?? copy;
  return make(name, children, node.label);
}

/** Whether a block ends in `return;` or the like. @param {Node} block As rustc gave it. */
function endsWithJumpStatement(block) {
  const last = field(block, "stmts")
    .children.map(kindOf)
    .filter(({ name }) => name !== "Empty")
    .at(-1);
  return last?.name === "Semi" && JUMPS.includes(kindOf(last.children[0]).name);
}

module.exports = { normalize, endsWithJumpStatement };
