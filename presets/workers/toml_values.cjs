// Validates TOML, and answers with a digest of its values.
//   toml_values.cjs [SYNTAX]    TOML 1.1 if the list SYNTAX has an id of it, and otherwise 1.0
"use strict";
const { isUtf8 } = require("node:buffer");
const { createHash } = require("node:crypto");
const { parseTOML } = require("toml-eslint-parser");
const { serve } = require("./protocol.cjs");

/** @typedef {import("toml-eslint-parser").AST.TOMLKeyValue} Pair */
/** @typedef {import("toml-eslint-parser").AST.TOMLValue} Scalar */
/** A table, or an array by its indices. @typedef {Map<string | number, Table | string>} Table */

const tomlVersion = process.argv[2]?.includes("toml-1-1") ? "1.1" : "1.0";

/** @param {Scalar} node */
function scalar(node) {
  switch (node.kind) {
    case "string":
    case "boolean":
      return JSON.stringify(node.value);
    case "integer":
      return String(node.bigint);
    case "float": // Zero and nan have a sign too.
      return `${node.number.startsWith("-") ? "-" : "+"}${Math.abs(node.value)}`;
    default: // A Date would keep neither the offset nor more than milliseconds.
      return node.datetime
        .toUpperCase()
        .replace(" ", "T")
        .replace(/((?:^|T)\d\d:\d\d)(?!:)/, "$1:00")
        .replace(/\.\d+/, (fraction) => fraction.replace(/\.?0*$/, ""))
        .replace("+00:00", "Z");
  }
}

/** @param {Table} table @param {(string | number)[]} keys */
function descend(table, keys) {
  for (const key of keys) {
    if (!table.has(key)) table.set(key, new Map());
    table = /** @type {Table} */ (table.get(key));
  }
  return table;
}

/** @param {Table} table @param {Pair} pair */
function assign(table, pair) {
  const keys = pair.key.keys.map((key) => (key.type === "TOMLBare" ? key.name : key.value));
  descend(table, keys.slice(0, -1)).set(keys[keys.length - 1], valueOf(pair.value));
}

/** @param {Pair["value"]} node @returns {Table | string} */
function valueOf(node) {
  if (node.type === "TOMLValue") return `${node.kind} ${scalar(node)}`;
  if (node.type === "TOMLArray") {
    return node.elements.length > 0 ? new Map(node.elements.map(valueOf).entries()) : "[]";
  }
  const table = new Map();
  for (const pair of node.body) assign(table, pair);
  return table;
}

/** @param {Table | string} value @returns {string} */
function written(value) {
  if (typeof value === "string") return value;
  const entries = Array.from(value, ([key, one]) => `${JSON.stringify(key)}=${written(one)}`);
  return `{${entries.sort().join()}}`;
}

serve((source, bytes) => {
  if (!isUtf8(bytes)) return { status: "error", text: "it is not UTF-8" };
  if (/\r(?!\n)/.test(source)) return { status: "error", text: "a carriage return stands alone" };
  try {
    const root = new Map();
    // A line break within a string means the same in either spelling.
    const program = parseTOML(source.replace(/^\uFEFF|\r/g, ""), { tomlVersion });
    for (const item of program.body[0].body) {
      if (item.type === "TOMLKeyValue") {
        assign(root, item);
      } else {
        const table = descend(root, item.resolvedKey);
        for (const pair of item.body) assign(table, pair);
      }
    }
    return { status: "ok", text: createHash("sha256").update(written(root)).digest("hex") };
  } catch (error) {
    return { status: "error", text: String(error) };
  }
});
