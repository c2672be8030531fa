// Validates JavaScript or TypeScript, and answers with a digest of its meaning.
//   babel.cjs jsx|typescript|tsx [module]
// With `module`, a sloppy script does not pass.
"use strict";
const { serveMeaning } = require("./digest.cjs");
const { programMeaning } = require("./js_meaning.cjs");

const [language, goal] = process.argv.slice(2);
const dialect = { typescript: language !== "jsx", tsx: language === "tsx", scripts: goal !== "module" };

serveMeaning((text) => programMeaning(text, dialect));
