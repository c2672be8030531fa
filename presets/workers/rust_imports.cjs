// Sorts the runs of Rust items whose order means nothing: `use`, `mod a;` and `extern crate`.
"use strict";

const { make, field, write, namesOf, nameOf } = require("./rust_dump.cjs");

/** @typedef {import("./rust_dump.cjs").Node} Node */

/**
 * The whole paths of a `use` tree. `a::{self}` imports less than `a` does, so it stays apart.
 * @param {Node} tree @param {string[]} above @param {string} edition @returns {string[]}
 */
function pathsOf(tree, above, edition) {
  const own = namesOf(field(tree, "prefix"));
  const kind = field(tree, "kind");
  // In 2015, every path starts at the root.
  if (edition === "2015" && above.length === 0 && own[0] === "{{root}}") own.shift();
  if (kind.name === "Simple" && own.length > 1 && own.at(-1) === "self") own.pop();
  const names = [...above, ...own];
  const path = names.join("::");
  if (kind.name === "Glob") return [`${path}::*`];
  if (kind.name === "Simple") {
    const alias = kind.children[0].children.map(nameOf)[0];
    if (path === "self" && !alias) return [];
    return [`${path} as ${alias ?? names.filter((name) => name !== "self").at(-1)}`];
  }
  return kind.children[0].children.flatMap((pair) => pathsOf(pair.children[0], names, edition));
}

/** @param {Node} item @param {string} edition */
function importsOf(item, edition) {
  const paths = pathsOf(field(item, "kind").children[0], [], edition);
  const attributes = field(item, "attrs");
  if (paths.length === 0 && attributes.children.length > 0) return [write(item)];
  return paths.map((path) => write(make(path, [attributes, field(item, "vis")])));
}

/** The sort of run that a node may move within, if any. @param {Node} node */
function runOf(node) {
  if (node.name !== "Item") return "";
  const { name, children } = field(node, "kind");
  if (name === "Use") return name;
  const movable =
    name === "ExternCrate" || (name === "Mod" && children.at(-1)?.name === "Unloaded");
  // What follows #[macro_use] sees its macros, and what precedes it does not.
  return movable && !/\bmacro_use\b/.test(write(field(node, "attrs"))) ? name : "";
}

/** @param {Node[]} nodes Items or statements. @param {string} edition */
function sortImports(nodes, edition) {
  /** @type {(Node | {sort: string, members: string[]})[]} */
  const parts = [];
  for (const node of nodes) {
    const sort = runOf(node);
    const last = parts.at(-1);
    if (!sort) {
      parts.push(node);
      continue;
    }
    const members = sort === "Use" ? importsOf(node, edition) : [write(node)];
    if (last && "sort" in last && last.sort === sort) last.members.push(...members);
    else if (members.length > 0) parts.push({ sort, members });
  }
  return parts.map((part) => {
    if (!("sort" in part)) return part;
    const members = part.sort === "Use" ? [...new Set(part.members)] : part.members;
    return make(
      part.sort,
      members.sort().map((member) => make(member)),
    );
  });
}

module.exports = { sortImports };
