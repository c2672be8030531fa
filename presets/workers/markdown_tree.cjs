// Answers with a digest of what Markdown means. Any text is valid.
"use strict";
const { serveMeaning } = require("./digest.cjs");
const { documentMeaning } = require("./markdown_meaning.cjs");

serveMeaning((text) => JSON.stringify(documentMeaning(text)));
