// Validates CSS, and answers with a digest of its meaning.
"use strict";
const { checkSheet } = require("./css_check.cjs");
const { sheetMeaning } = require("./css_meaning.cjs");
const { components, statements } = require("./css_parse.cjs");
const { serveMeaning } = require("./digest.cjs");

serveMeaning((text) => {
  const sheet = statements(components(text));
  checkSheet(sheet);
  return JSON.stringify(sheetMeaning(sheet));
});
