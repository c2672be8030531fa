// Validates Lua in the dialects that a target takes, and answers with a digest of its meaning.
//   lua_tree.cjs SAMPLES TARGET...
"use strict";
const crypto = require("node:crypto");
const { dialectsOf } = require("./lua_dialects.cjs");
const { decode, numberValue, stringValue } = require("./lua_literals.cjs");
const { parseLua } = require("./lua_parse.cjs");
const { parseLuau } = require("./luau_parse.cjs");
const { serve } = require("./protocol.cjs");

/** @typedef {any} Node A node of luaparse or of luau-parser. */

const LAYOUT = new Set(["range", "line", "column"]);
const MANY_VALUES = /CallExpression$|^Vararg/;
// The lists whose last expression gives all its values.
const OPEN_LISTS = new Set(["arguments", "iterators", "fields", "init", "values"]);

const dialects = dialectsOf(process.argv[2] ?? "", process.argv.slice(3));
const onlyLua51 = dialects.join() === "5.1";

/** Whether parentheses cut a call or `...` down to one value. @param {Node} item */
function isCut(item) {
  const outer = /^Table(Value|FieldPositional)$/.test(item.type) ? item.value : item;
  let inner = outer;
  while (inner.type === "ParenthesizedExpression") inner = inner.expression;
  return inner !== outer && MANY_VALUES.test(inner.type);
}

/** @param {Node} node @returns {string} */
function fields(node) {
  let text = "";
  for (const key in node) {
    const value = node[key];
    if (LAYOUT.has(key) || value === undefined) continue;
    // luaparse marks the variables only if it has tracked scopes.
    if (key === "isLocal" && node.type === "Identifier") continue;
    text += `${key}:${meaning(value)}`;
    if (OPEN_LISTS.has(key) && value.length > 0 && isCut(value.at(-1))) {
      // In `a = (f())`, there is no place for a second value.
      if (
        (key !== "init" && key !== "values") ||
        value.length !== (node.variables ?? node.names ?? node.targets).length
      ) {
        text += "cut";
      }
    }
  }
  return `{${text}}`;
}

/** @param {Node} node @returns {string} */
function meaning(node) {
  if (typeof node === "string") return `${node.length}"${node}`;
  if (node === null || typeof node !== "object") return `${node};`;
  if (Array.isArray(node)) return `[${node.map(meaning).join("")}]`;
  switch (node.type) {
    case "ParenthesizedExpression":
      return meaning(node.expression);
    case "ParenthesizedTypeNode":
      return meaning(node.typeAnnotation);
    case "TypeReference": {
      // As an argument, `(T)` is a pack of types.
      const packs = node.typeArguments.map(
        (/** @type {Node} */ type) => type.type === "ParenthesizedTypeNode",
      );
      return fields({ ...node, packs });
    }
    case "StringLiteral":
      return `string${meaning(stringValue(node.raw, onlyLua51))}`;
    case "NumericLiteral":
    case "NumberLiteral":
      return `${numberValue(node.raw)};`;
    case "StringCallExpression":
    case "TableCallExpression":
      return fields({
        type: "CallExpression",
        base: node.base,
        arguments: [node.argument ?? node.arguments],
      });
    default:
      // The text of an interpolated string.
      return node.kind === "string" ? meaning(decode(node.raw, false)) : fields(node);
  }
}

/** The tree in the first dialect that takes the source. @param {string} source */
async function parse(source) {
  let refusal;
  for (const dialect of dialects) {
    try {
      return dialect === "Luau" ? await parseLuau(source) : parseLua(source, dialect);
    } catch (error) {
      refusal ??= error;
    }
  }
  throw refusal;
}

serve(async (_, bytes) => {
  try {
    // Lua's loader skips a byte order mark, and a first line that starts with `#`.
    const tree = await parse(bytes.toString("latin1").replace(/^(\xEF\xBB\xBF)?(#[^\n]*)?/, ""));
    return { status: "ok", text: crypto.createHash("sha256").update(meaning(tree)).digest("hex") };
  } catch (error) {
    return { status: "error", text: String(error) };
  }
});
