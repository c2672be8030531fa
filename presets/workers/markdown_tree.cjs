// Answers with a digest of what Markdown means. Any text is valid.
//   markdown_tree.cjs TARGET...
"use strict";
const fs = require("node:fs");
const path = require("node:path");
const { serveMeaning } = require("./digest.cjs");
const { dialect, documentMeaning } = require("./markdown_meaning.cjs");

/**
 * Unless its config asks for front matter, Biome reads it as CommonMark: a rule and a heading.
 * @param {string[]} words The target's command line.
 */
function readsFrontMatter([exe = "", ...args]) {
  if (path.basename(exe) !== "biome") return true;
  const words = args.flatMap((word) => word.split(/(?<=^--config-path)=/));
  return words
    .filter((_, index) => words[index - 1] === "--config-path")
    .flatMap((place) => [place, path.join(place, "biome.json"), path.join(place, "biome.jsonc")])
    .filter((file) => fs.existsSync(file) && fs.statSync(file).isFile())
    .some((file) => /"frontmatter"\s*:\s*true/.test(fs.readFileSync(file, "utf8")));
}

dialect.frontMatter = readsFrontMatter(process.argv.slice(2));
serveMeaning((text) => JSON.stringify(documentMeaning(text)));
