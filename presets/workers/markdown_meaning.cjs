// What the Markdown in a template means.
"use strict";
const { embeddedMeaning } = require("./embedded.cjs");

const parser = require("markdown-it/dist/markdown-it.js")({ html: true });

const FENCES = new Map(
  Object.entries({
    js: "javascript",
    jsx: "javascript",
    ts: "typescript",
    gql: "graphql",
    md: "markdown",
    jsonc: "json",
    json5: "json",
    scss: "css",
    less: "css",
    "angular-html": "angular",
    "angular-ts": "typescript",
  }),
);

/** @param {any[]} tokens @returns {unknown[]} */
function describe(tokens) {
  return tokens.map(({ type, tag, attrs, info, hidden, content, children }) => {
    if (children) return [type, attrs, describe(children)];
    if (type === "text") return content.replace(/[ \t]+/g, " ");
    if (type !== "fence") return [type, tag, attrs, hidden, content];
    const [name] = info.trim().split(/[^\w-]/);
    return [type, info.trim(), embeddedMeaning(FENCES.get(name) ?? name, content) ?? content];
  });
}

/** @param {string} text @returns {unknown} */
exports.markdownMeaning = (text) => {
  const indentation = /^([ \t]*)\S/m.exec(text)?.[1] ?? "";
  const found = { references: {} };
  const tokens = parser.parse(
    text.replace(new RegExp(`^${indentation}`, "gm"), "").trimEnd(),
    found,
  );
  return [describe(tokens), found.references];
};
