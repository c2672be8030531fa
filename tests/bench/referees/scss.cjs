// SCSS, as sass-parser prints it again. Its printer keeps no layout, and spells numbers and strings
// in one way. servers.py describes the protocol.
"use strict";
const { createHash } = require("node:crypto");
const { createInterface } = require("node:readline");
const { scss } = require("sass-parser");

const TOKEN =
  /"(?:[^"\\]|\\[^])*"|'(?:[^'\\]|\\[^])*'|url\([^)]*\)|#[\da-f]{3,8}\b|[\d.]+[a-z]+|[-\w$]+|\s+|[^]/gi;

function spelled(token) {
  if (/^\s/.test(token)) return " ";
  if (token.startsWith("'")) return `"${token.slice(1, -1)}"`;
  return /^[#\d.]/.test(token) ? token.toLowerCase() : token;
}

function statement(node) {
  const copy = node.clone();
  copy.removeAll?.();
  let text = String(copy);
  if (node.sassType === "decl") text = text.replace(/^(?!--)[-\w]+:/, (name) => name.toLowerCase());
  // Sass copies these as text, in which a space only parts two words.
  const copied =
    /^(--|@(?!media|supports)[-\w]+ )/.test(text) && /^(decl|atrule)$/.test(node.sassType);
  const tokens = text.trim().match(TOKEN).map(spelled);
  return [copied ? tokens.filter((token) => token !== " ") : tokens, block(node)];
}

const block = ({ nodes }) => nodes?.filter(({ type }) => type !== "comment").map(statement);

function digest(hex) {
  let root;
  try {
    root = scss.parse(Buffer.from(hex, "hex").toString());
  } catch (error) {
    return error.dartException ? "invalid" : "undecided";
  }
  try {
    return createHash("sha256")
      .update(JSON.stringify(block(root)))
      .digest("hex");
  } catch {
    return "undecided";
  }
}

createInterface({ input: process.stdin }).on("line", (line) => {
  console.log(line.split(" ").map(digest).join("\n"));
});
