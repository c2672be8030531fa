// Less, by every field of its parser's tree. servers.py describes the protocol.
"use strict";
const { createHash } = require("node:crypto");
const { createInterface } = require("node:readline");
const less = require("less");

const INCIDENTAL =
  /^(_.*|parent|index|.*[fF]ileInfo|.*_ids?|root|firstRoot|functionRegistry|frames|quote|isSpaced|noSpacing|parensInOp|rgb|alpha|emptyOrWhitespace|.*Regex)$/;
const NO_CASE = { Color: "value", Call: "name", UnicodeDescriptor: "value" };

/** Text that Less copies, in which a space only parts two words. */
const words = (text) =>
  (text.match(/"[^"]*"|'[^']*'|\d*\.?\d+[a-z]*|[-\w]+|\S/gi) ?? []).map((word) =>
    /^\.?\d/.test(word) ? parseFloat(word) + word.replace(/^[\d.]+/, "").toLowerCase() : word,
  );

function show(node) {
  if (typeof node !== "object" || node === null) return node || (node === 0 ? 0 : null);
  if (Array.isArray(node)) return node.filter((one) => one?.type !== "Comment").map(show);
  const copy = { ...node };
  if (node.type in NO_CASE) copy[NO_CASE[node.type]] = node[NO_CASE[node.type]].toLowerCase();
  if (node.type === "Dimension") copy.unit = node.unit.toString().toLowerCase();
  if (node.type === "Anonymous") copy.value = words(node.value);
  if (node.type === "Declaration") copy.important = Boolean(node.important);
  if (node.type === "Attribute") copy.value = node.value?.value ?? node.value;
  if (node.type === "Element" && /^\(/.test(node.value))
    copy.value = node.value.replace(/\s*([(),>+~])\s*/g, "$1").replace(/\s+/g, " ");
  // A space before a selector is no combinator.
  if (node.type === "Selector" && node.elements[0].combinator?.value === " ")
    copy.elements = [
      Object.assign(node.elements[0], { combinator: new less.tree.Combinator("") }),
      ...node.elements.slice(1),
    ];
  const keys = Object.keys(copy).filter((key) => !INCIDENTAL.test(key));
  return [node.type, keys.sort().map((key) => [key, show(copy[key])])];
}

function digest(hex) {
  const imports = { contents: {}, contentsIgnoredChars: {} };
  const parser = new less.Parser({ processImports: false, quiet: true }, imports, {
    filename: "a",
  });
  // This shortcut would make a value's tree depend on the `;` after it.
  const { anonymousValue, value } = parser.parsers;
  parser.parsers.anonymousValue = () => {
    parser.parserInput.save();
    const parses = value.call(parser.parsers) && (parser.parsers.important(), parser.parsers.end());
    parser.parserInput.restore();
    return parses ? undefined : anonymousValue();
  };
  let reply = "invalid";
  parser.parse(Buffer.from(hex, "hex").toString(), (error, root) => {
    if (!error)
      reply = createHash("sha256")
        .update(JSON.stringify(show(root)))
        .digest("hex");
  });
  return reply;
}

createInterface({ input: process.stdin }).on("line", (line) => {
  console.log(line.split(" ").map(digest).join("\n"));
});
