// The normal form of a list of Rust attributes.
"use strict";

const { make, field, namesOf } = require("./rust_dump.cjs");
const { valueOf } = require("./rust_literals.cjs");
const { groupOf, print, split } = require("./rust_tokens.cjs");

/** @typedef {import("./rust_dump.cjs").Node} Node */
/** @typedef {import("./rust_tokens.cjs").Token} Token */

/**
 * Reads the usual form of arguments, `a, b = "c", d(…)`, in which a last comma means nothing.
 * @param {Token[]} tokens @returns {string[] | undefined}
 */
function metaItemsOf(tokens) {
  const items = split(tokens).map(metaItemOf);
  return items.includes(undefined) ? undefined : items.map(String);
}

/** @param {Token[]} tokens @returns {string | undefined} */
function metaItemOf(tokens) {
  const end = tokens.findIndex((token) => !token.word && token.text !== "::");
  if (end < 0) return print(tokens) || undefined;
  const name = print(tokens.slice(0, end));
  const [first, second, ...rest] = tokens.slice(end);
  if (!name) return first.literal && !second ? valueOf(first.literal) : undefined;
  if (first.text === "=" && second && (second.literal || second.word) && rest.length === 0) {
    return `${name}= ${second.literal ? valueOf(second.literal) : second.text}`;
  }
  const items = first.text === "()" && !second && metaItemsOf(first.inside ?? []);
  return items ? `${name}(${items})` : undefined;
}

/** The arguments of an attribute. @param {Node} args A `DelimArgs`. */
function attributeArguments(args) {
  const group = groupOf(args);
  const items = group.text === "()" && metaItemsOf(group.inside);
  const quoted = (/** @type {string} */ text) => make(JSON.stringify(text));
  return items ? make("MetaList", items.map(quoted)) : quoted(print([group]));
}

/** @param {Node} node @returns {Node | undefined} */
function metaListIn(node) {
  return node.name === "MetaList" ? node : node.children[0] && metaListIn(node.children[0]);
}

/** @param {Node} attribute */
function itemOf(attribute) {
  return field(field(attribute, "kind").children[0] ?? make(""), "item");
}

/** @param {Node} attribute */
function attributeName(attribute) {
  return namesOf(field(itemOf(attribute), "path")).join("::");
}

/** Joins neighbouring derives, and neighbouring doc comments. @param {Node[]} attributes */
function mergeAttributes(attributes) {
  /** @type {Node[]} */
  const merged = [];
  for (const attribute of attributes) {
    const style = field(attribute, "style").name;
    const derived =
      attributeName(attribute) === "derive" && metaListIn(field(itemOf(attribute), "args"));
    const isDoc = field(attribute, "kind").name === "DocComment";
    const name = `${style} ${derived ? "derive" : "doc"}`;
    const last = merged.at(-1);
    if (!derived && !isDoc) merged.push(attribute);
    else if (last?.name === name) last.children.push(...(derived ? derived.children : []));
    else merged.push(make(name, derived ? [...derived.children] : []));
  }
  return merged;
}

module.exports = { attributeArguments, mergeAttributes };
