// Reads what `rustc -Zunpretty=ast-tree` prints: Rust's debug format, with one value a line.
"use strict";

/**
 * A struct, a variant, a list (named "[") or a plain value. `label` is its field in its parent.
 * @typedef {{label: string, name: string, children: Node[]}} Node
 */

const INDENT = 4;
// Fields that say where or how a thing was written, and not what it is.
const SPELLING = new Set([
  "id", "span", "spans", "dspan", "colon_sp", "colon_span", "has_where_token", "shorthand",
  "is_shorthand", "is_placeholder", "parens", "mgca_disambiguation",
]);

/** @param {string} name @param {Node[]} children @returns {Node} */
function make(name, children = [], label = "") {
  return { label, name, children };
}

/** @param {string} dump @returns {Node} */
function read(dump) {
  const open = [make("")];
  for (let start = 0, end; (end = dump.indexOf("\n", start)) >= 0; start = end + 1) {
    const from = start + INDENT * (open.length - 1);
    if (open.length > 1 && dump[from - INDENT] !== " ") {
      open.pop();
      continue;
    }
    const line = dump.slice(from, end);
    if (line.endsWith("(#0),") || line.startsWith("LazyAttrTokenStream")) continue;
    const label = /^\w+(?=: )/.exec(line)?.[0] ?? "";
    const text = line.slice(label ? label.length + 2 : 0, -1);
    const opens = !line.endsWith(",");
    const node = make(line.endsWith("[") || text === "[]" ? "[" : text.trimEnd(), [], label);
    const copiesSource = label === "tokens" && text !== "TokenStream";
    if (!SPELLING.has(label) && !copiesSource) open[open.length - 1].children.push(node);
    if (opens) open.push(node);
  }
  return open[0].children[0];
}

/** Follows labels down from a node. @param {Node} node @param {string[]} labels @returns {Node} */
function field(node, ...labels) {
  for (const label of labels) {
    node = node.children.find((child) => child.label === label) ?? make("");
  }
  return node;
}

/** @param {Node} node @param {(node: Node) => boolean} test @returns {boolean} */
function contains(node, test) {
  return test(node) || node.children.some((child) => contains(child, test));
}

/** Plain values are quoted or hold no brackets, so this is unambiguous. @param {Node} node */
function write(node) {
  let text = `${node.name}{`;
  for (const child of node.children) text += write(child);
  return `${text}}`;
}

/** The names in a path. @param {Node} path */
function namesOf(path) {
  return field(path, "segments").children.map((segment) => nameOf(field(segment, "ident")));
}

/** @param {Node} identifier */
function nameOf(identifier) {
  return identifier.name.replace(/^r#|#\d+$/g, "");
}

module.exports = { make, read, field, contains, write, namesOf, nameOf };
