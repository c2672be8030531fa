// JavaScript by Acorn, and TypeScript by its compiler's parser. See servers.py for the protocol.
"use strict";
const { createHash } = require("node:crypto");
const { createInterface } = require("node:readline");

const SPELLING = new Set(["start", "end", "range", "loc", "raw", "sourceType", "shorthand"]);
const ASSOCIATIVE = {
  SequenceExpression: "expressions",
  TSUnionType: "types",
  TSIntersectionType: "types",
};

function parser(language) {
  if (language !== "javascript") {
    const { parse } = require("@typescript-eslint/typescript-estree");
    const filePath = language === "tsx" ? "a.tsx" : "a.ts";
    return (text) => parse(text, { filePath, jsDocParsingMode: "none" });
  }
  const acorn = require("acorn").Parser.extend(require("acorn-jsx")());
  return (text) => {
    try {
      return acorn.parse(text, { ecmaVersion: "latest", sourceType: "module" });
    } catch {
      return acorn.parse(text, { ecmaVersion: "latest", allowReturnOutsideFunction: true });
    }
  };
}

// The children that JSX passes on, with neighbouring texts joined and runs of spaces as one.
function rendered(children) {
  const result = [];
  for (const child of children) {
    let text = child.expression?.value === " " ? " " : null;
    if (child.type === "JSXText") {
      text = child.value.replace(/^[ \t]*\n[ \t\n]*|[ \t\n]*\n[ \t]*$/g, "");
    }
    if (text === null) result.push(child);
    else if (typeof result.at(-1) === "string") result.push(result.pop() + text);
    else if (text) result.push(text);
  }
  return result.map((one) => (typeof one === "string" ? one.replace(/[ \t\n]+/g, " ") : one));
}

function operands(node, operator) {
  if (node.type !== "LogicalExpression" || node.operator !== operator) return [node];
  return [...operands(node.left, operator), ...operands(node.right, operator)];
}

function members(node, type) {
  return node.type === type ? node[ASSOCIATIVE[type]].flatMap((one) => members(one, type)) : [node];
}

function show(node) {
  if (Array.isArray(node)) return node.filter((one) => one?.type !== "EmptyStatement").map(show);
  if (typeof node === "bigint" || typeof node === "number") return [typeof node, String(node)];
  if (node === null || typeof node !== "object") return node;
  if (node.regex) return [node.regex.pattern, [...node.regex.flags].sort()];
  if (node.type === "LogicalExpression") return [node.operator, show(operands(node, node.operator))];
  if (node.type in ASSOCIATIVE) {
    const all = show(members(node, node.type));
    return all.length === 1 ? all[0] : [node.type, all];
  }
  const copy = { ...node, bigint: undefined };
  if (node.key && !node.computed && node.key.type !== "PrivateIdentifier") {
    copy.key = node.key.name ?? String(node.key.value);
  }
  if (node.children) copy.children = rendered(node.children);
  // A tag sees the spelling.
  if (node.tag) copy.spelling = node.quasi.quasis.map((part) => part.value.raw);
  // Parentheses end a chain, which makes no difference before another `?.`.
  for (const key of ["object", "callee"]) {
    if (node.optional && node[key]?.type === "ChainExpression") copy[key] = node[key].expression;
  }
  const keys = Object.keys(copy).filter((key) => !SPELLING.has(key) && copy[key] !== undefined);
  return keys.sort().map((key) => [key, show(copy[key])]);
}

const parse = parser(process.argv[2]);

function digest(hex) {
  let tree;
  try {
    tree = parse(Buffer.from(hex, "hex").toString());
  } catch {
    return "invalid";
  }
  return createHash("sha256").update(JSON.stringify(show(tree))).digest("hex");
}

createInterface({ input: process.stdin }).on("line", (line) => {
  console.log(line.split(" ").map(digest).join("\n"));
});
