// The children of a JSX element, as they are rendered.
"use strict";

/**
 * Spaces beside a line break mean nothing, and the break is a space only between words.
 * @param {string} raw
 */
function rendered(raw) {
  const lines = raw.split(/\r\n?|\n/);
  return lines
    .map((line, index) => (index > 0 ? line.replace(/^[ \t]+/, "") : line))
    .map((line, index) => (index < lines.length - 1 ? line.replace(/(?<![ \t])[ \t]+$/, "") : line))
    .filter((line) => line !== "")
    .join(" ");
}

/**
 * Text and `{" "}` are joined. Formatters shorten a run of spaces to one, as browsers do.
 * @param {any[]} children
 * @param {boolean} preformatted Whether every space shows.
 * @returns {any[]} Strings and nodes.
 */
exports.jsxChildren = (children, preformatted) => {
  const seen = [];
  let text = "";
  const endText = () => {
    if (text !== "") seen.push(preformatted ? text : text.replace(/[ \t]+/g, " "));
    text = "";
  };
  for (const child of children) {
    const inner = child.type === "JSXExpressionContainer" ? child.expression : child;
    if (inner.type === "JSXText") {
      text += rendered(inner.extra.raw);
    } else if (inner.type === "StringLiteral" && inner.value === " ") {
      text += " ";
    } else if (inner.type !== "JSXEmptyExpression") {
      endText();
      seen.push(child);
    }
  }
  endText();
  return seen;
};
