// Validates JavaScript or TypeScript, and answers with a digest of its meaning.
//   babel.cjs jsx|typescript|tsx [module SYNTAX]
// With `module`, a sloppy script does not pass, nor optional syntax that SYNTAX does not list.
"use strict";
const { serveMeaning } = require("./digest.cjs");
const { programMeaning } = require("./js_meaning.cjs");
const { strictly } = require("./js_parse.cjs");

const [language, goal, syntax = ""] = process.argv.slice(2);
const dialect = {
  typescript: language !== "jsx",
  tsx: language === "tsx",
  ...(goal === "module" ? strictly(syntax) : { scripts: true }),
};

serveMeaning((text) => programMeaning(text, dialect));
