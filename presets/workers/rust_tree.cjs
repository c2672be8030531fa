// A worker that answers Rust source with a digest of its meaning, from the tree of rustc's parser.
//   node rust_tree.cjs [TARGET [ARGUMENT...]]
"use strict";

const { serve } = require("./protocol.cjs");
const { findRustc, editionsOf, parse } = require("./rust_compiler.cjs");
const { digestMacros, digestOf } = require("./rust_macros.cjs");

// The tree leaves it out. `#!/* */[a]` is an attribute.
const SHEBANG = /^\uFEFF?(#![ \t]*\/(?![/*]).*)/;

const target = process.argv.slice(2);
let editions = editionsOf(target);
const rustc = findRustc(target[0] ?? "") ?? "";

/** @param {string} text @param {Buffer} bytes @returns {import("./protocol.cjs").Reply} */
function answer(text, bytes) {
  let firstErrors = "";
  for (const edition of editions) {
    const { tree, errors } = parse({ rustc, edition }, bytes);
    firstErrors ||= errors;
    if (errors || !tree) continue;
    try {
      digestMacros({ rustc, edition }, tree);
      const shebang = SHEBANG.exec(text)?.[1].trim() ?? "";
      return { status: "ok", text: digestOf(tree, edition, false) + shebang };
    } catch (error) {
      if (error instanceof RangeError) return { status: "error", text: "nested too deeply" };
      throw error;
    }
  }
  return { status: "error", text: firstErrors };
}

if (rustc) {
  serve(answer, (words) => (editions = editionsOf(words)));
} else {
  console.error("cannot find rustc");
  process.exitCode = 1;
}
