// Validates YAML, and answers with a digest of its documents.
//   yaml_tree.cjs [strict]
// With `strict`, it also refuses what only some readers take: a value that does not fit its standard
// tag, and a closing bracket that is not indented.
"use strict";
const { isUtf8 } = require("node:buffer");
const { createHash } = require("node:crypto");
const { CST, Composer, Parser, isAlias, isMap, isPair, isScalar, isSeq, parseAllDocuments } = require("yaml");
const { serve } = require("./protocol.cjs");
const { readingsOf } = require("./yaml_scalars.cjs");

// Every scalar stays text. The library's own check of keys takes quadratic time.
const OPTIONS = { schema: "failsafe", merge: false, resolveKnownTags: false, uniqueKeys: false };
const CONTROL = /[^\t\n\r -\u{10FFFF}]/u;
const EMPTY = [null, readingsOf("")];

/** @param {CST.SourceToken} token */
const isColon = ({ type }) => type === "map-value-ind";

/** @param {string} text @param {number} offset */
const lineBefore = (text, offset) => text.slice(text.lastIndexOf("\n", offset) + 1, offset);

/**
 * @param {unknown} node
 * @param {Set<string>} anchors Those that the document has had so far.
 * @returns {unknown[]} Its anchor, and then what it holds.
 */
function treeOf(node, anchors) {
  if (isAlias(node)) {
    if (!anchors.has(node.source)) throw new Error(`*${node.source} has no anchor before it`);
    return [null, "*", node.source];
  }
  if (isPair(node)) return [treeOf(node.key, anchors), treeOf(node.value, anchors)];
  if (!isScalar(node) && !isMap(node) && !isSeq(node)) return [null, ...EMPTY];
  if (node.anchor) anchors.add(node.anchor);
  const properties = [node.anchor ?? null, node.tag ?? null];
  if (isScalar(node)) {
    const text = node.source ?? "";
    return [...properties, (node.type === "PLAIN" && !node.tag && readingsOf(text)) || text];
  }
  const items = node.items.map((item) => treeOf(item, anchors));
  if (isMap(node)) checkKeys(items);
  return [...properties, isMap(node) ? "{" : "[", items];
}

/** @param {any[][]} pairs */
function checkKeys(pairs) {
  const keys = new Set(pairs.map(([[, ...key]]) => JSON.stringify(key)));
  if (keys.size < pairs.length) throw new Error("a mapping has a key twice");
}

/** The library makes a document of a `...` that ends none. @param {import("yaml").Document.Parsed} document */
function isWritten({ directives, contents }) {
  const isEmpty = isScalar(contents) && contents.range[0] === contents.range[1];
  return directives.docStart || (contents && (!isEmpty || contents.anchor || contents.tag));
}

/**
 * In `a:\n  &b : c` the anchor is that of the empty key, but the library gives it to the mapping.
 * @param {CST.CollectionItem} item
 */
function mendEmptyKey({ sep, value }) {
  if (!sep || value?.type !== "block-map") return;
  const [first] = value.items;
  if (first.key || first.start.length > 0) return;
  const line = sep.map(({ type }) => type).lastIndexOf("newline") + 1;
  const isCompact = sep.slice(line).some(isColon);
  if (!isCompact) first.start.push(...sep.splice(line));
}

/** @param {CST.Token[]} tokens @returns {CST.BlockMap[]} */
function blockMapsOf(tokens) {
  /** @type {CST.BlockMap[]} */
  const maps = [];
  /** @param {CST.CollectionItem} item */
  const collect = ({ key, value }) => {
    for (const child of [key, value]) if (child?.type === "block-map") maps.push(child);
  };
  for (const token of tokens) if (token.type === "document") CST.visit(token, collect);
  return maps;
}

/**
 * The library takes a `:` that starts a line for one of the mapping, however far it is indented.
 * After a bare `?` it starts a mapping of its own, and is otherwise an error.
 * @param {CST.BlockMap} map @param {string} text
 * @returns {number[]} The offsets of those that start a mapping.
 */
function indentedColons({ items, indent }, text) {
  return items.flatMap(({ key, explicitKey, sep }) => {
    const colon = sep?.find(isColon);
    const before = colon ? lineBefore(text, colon.offset) : "";
    if (!colon || /[^ ]/.test(before) || before.length <= indent) return [];
    if (key || !explicitKey) throw new Error("a `:` is indented too far");
    return [colon.offset];
  });
}

/** @param {string} text @returns {CST.Token[]} */
function tokensOf(text) {
  const tokens = [...new Parser().parse(text)];
  const maps = blockMapsOf(tokens);
  const [offset] = maps.flatMap((map) => indentedColons(map, text));
  // With a `?` of its own, the library reads the empty key rightly.
  if (offset !== undefined)
    return tokensOf(`${text.slice(0, offset)}?\n${lineBefore(text, offset)}${text.slice(offset)}`);
  // The library would drop such a value without a word.
  if (maps.some(({ items }) => items.some(({ sep, value }) => value && !sep?.some(isColon))))
    throw new Error("a value has no `:` before it");
  return tokens;
}

/** @param {string} text */
function streamOf(text) {
  const tokens = tokensOf(text);
  for (const token of tokens) if (token.type === "document") CST.visit(token, mendEmptyKey);
  const composer = new Composer(OPTIONS);
  const documents = [...composer.compose(tokens)];
  const [error] = [...documents, composer.streamInfo()].flatMap(({ errors }) => errors);
  if (error) throw error;
  /** @type {string[][][]} */
  const directives = [[]];
  for (const token of tokens) {
    if (token.type === "directive") directives[directives.length - 1].push(token.source.split(/[ \t]+/));
    if (token.type === "document") directives.push([]);
  }
  if (directives.pop()?.length) throw new Error("a directive has no document");
  return documents.flatMap((document, index) =>
    isWritten(document) ? [[directives[index], treeOf(document.contents, new Set())]] : [],
  );
}

/** @param {CST.Token | null | undefined} token @param {string} text */
function checkClosers(token, text) {
  if (token?.type === "document") checkClosers(token.value, text);
  if (token?.type !== "block-map" && token?.type !== "block-seq") return;
  for (const child of token.items.flatMap(({ key, value }) => [key, value])) {
    checkClosers(child, text);
    if (child?.type !== "flow-collection") continue;
    const [{ offset }] = child.end;
    const column = lineBefore(text, offset).length;
    if (column <= token.indent) throw new Error("a closing bracket is not indented");
  }
}

/** @param {string} text */
function checkTags(text) {
  for (const { errors, warnings } of parseAllDocuments(text, { uniqueKeys: false })) {
    const misfits = warnings.filter(({ message }) => message.includes("tag:yaml.org,2002:"));
    const [error] = [...errors, ...misfits];
    if (error) throw error;
  }
}

serve((source, bytes) => {
  if (!isUtf8(bytes)) return { status: "error", text: "it is not UTF-8" };
  if (CONTROL.test(source)) return { status: "error", text: "it has a control character" };
  try {
    // A carriage return is a line break even on its own, which the library does not know.
    const text = source.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
    const tree = JSON.stringify(streamOf(text));
    if (process.argv[2] === "strict") {
      checkTags(text);
      for (const token of new Parser().parse(text)) checkClosers(token, text);
    }
    return { status: "ok", text: createHash("sha256").update(tree).digest("hex") };
  } catch (error) {
    return { status: "error", text: String(error) };
  }
});
