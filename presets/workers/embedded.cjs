// What code means that stands within other code. Each library is loaded when it is first needed.
"use strict";

/** Stands for a template's `${...}`. CSS and HTML read it as a letter. */
const HOLE = "\uE000";

/** @param {string} text */
function definitions(text) {
  const { parse } = require("graphql/language/parser");
  const { print } = require("graphql/language/printer");
  const { stripIgnoredCharacters } = require("graphql/utilities/stripIgnoredCharacters");
  try {
    return print(parse(text, { noLocation: true, allowLegacyFragmentVariables: true }));
  } catch {
    // Its tokens still tell what a piece means that is empty, or newer than the parser.
    return stripIgnoredCharacters(text);
  }
}

/** Jest reads the headings, and counts the cells off by them. @param {string} text */
function table(text) {
  const [headings, ...between] = text.split(HOLE);
  return [
    headings.split("|").map((name) => name.trim()),
    between.map((piece) => piece.replace(/[\s|]/g, "")),
  ];
}

/** @param {string} text @param {boolean} typescript */
function program(text, typescript) {
  const source = text.replaceAll(HOLE, "$hole$");
  return require("./js_meaning.cjs").programMeaning(source, { typescript, scripts: true });
}

/** @type {Map<string, (text: string) => unknown>} */
const LANGUAGES = new Map(
  Object.entries({
    angular: (/** @type {string} */ text) => require("./html_meaning.cjs").htmlMeaning(text, true),
    css: (text) => require("./css_meaning.cjs").fragmentMeaning(text),
    graphql: (text) => text.split(HOLE).map(definitions),
    html: (text) => require("./html_meaning.cjs").htmlMeaning(text, false),
    javascript: (text) => program(text, false),
    json: (text) => program(`(${text}\n)`, false),
    markdown: (text) => require("./markdown_meaning.cjs").markdownMeaning(text),
    table,
    typescript: (text) => program(text, true),
  }),
);

/**
 * @param {string} language @param {string} text
 * @returns {unknown} Undefined if the language is unknown, or the text is not valid in it.
 */
function embeddedMeaning(language, text) {
  try {
    return LANGUAGES.get(language)?.(text);
  } catch (/** @type {any} */ error) {
    if (error.code === "MODULE_NOT_FOUND") throw error;
    return undefined;
  }
}

module.exports = { HOLE, embeddedMeaning };
