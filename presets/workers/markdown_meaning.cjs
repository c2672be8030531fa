// What Markdown means, as a file or in a template.
"use strict";
const { codeMeaning } = require("./markdown_code.cjs");
const { parseMarkdown, unescaped } = require("./markdown_parse.cjs");

const FRONT_MATTER = /^(---|\+\+\+)[ \t]*\n((?:[^\n]*\n)*?)\1[ \t]*(?:\n|$)/;
const TEXTS = new Set(["text", "text_special", "softbreak"]);
const KEEPS_BLANKS = /<(pre|textarea|script|style|listing|xmp)\b/i;
const TAG_OR_LAST_BLANKS = /(<[a-z](?:"[^"]*"|'[^']*'|[^"'<>])*>)|[ \t]+$/gim;

/** What the target is set to read, in a file and in the Markdown of its fences. */
const dialect = { frontMatter: true };

/**
 * A block need not be a whole element, so it is compared as text, but for blanks that cannot show.
 * @param {string} html
 */
function htmlAsShown(html) {
  const text = html.replace(/^[ \t]+/, "").replace(/[ \t\n]+$/, "");
  return KEEPS_BLANKS.test(text) ? text : text.replace(TAG_OR_LAST_BLANKS, "$1");
}

/** @param {any} token @returns {unknown} */
function describe({ type, tag, attrs, info, hidden, content, children }) {
  if (children) return [type, attrs, describeInline(children)];
  if (type === "fence" || type === "code_block") {
    const name = unescaped(info.trim());
    return ["code", name.split(/[ \t]+/), codeMeaning(name, content)];
  }
  if (type === "html_block") return [type, htmlAsShown(content)];
  // The paragraphs of a tight list are hidden.
  return [type, tag, attrs, hidden, content];
}

/** A page shows a run of blanks and soft line breaks as one space. @param {any[]} tokens */
function describeInline(tokens) {
  /** @type {unknown[]} */
  const parts = [];
  let text = "";
  const endText = () => {
    if (text) parts.push(text.replace(/[ \t\n]+/g, " "));
    text = "";
  };
  for (const token of tokens) {
    if (TEXTS.has(token.type)) {
      text += token.type === "softbreak" ? " " : token.content;
    } else {
      endText();
      parts.push(describe(token));
    }
  }
  endText();
  return parts;
}

/** @param {string} source @returns {unknown} */
function documentMeaning(source) {
  const text = source.replace(/\r\n?/g, "\n");
  const [head = "", fence, data] = (dialect.frontMatter && FRONT_MATTER.exec(text)) || [];
  const { tokens, references } = parseMarkdown(text.slice(head.length));
  return [
    head && [fence, codeMeaning(fence === "---" ? "yaml" : "toml", data)],
    tokens.map(describe),
    // Each link has its target already, so labels add nothing. A target that is unused still counts.
    Object.values(references)
      .map((target) => JSON.stringify(target))
      .sort(),
  ];
}

/** A template is indented like the code around it. @param {string} text @returns {unknown} */
function markdownMeaning(text) {
  const indentation = /^([ \t]*)\S/m.exec(text)?.[1] ?? "";
  const lines = text.replace(new RegExp(`^${indentation}`, "gm"), "");
  return documentMeaning(lines.replace(/^\s*\n/, "").trimEnd());
}

module.exports = { dialect, documentMeaning, markdownMeaning };
