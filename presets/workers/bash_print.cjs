// Has bash parse a script and print it back, which runs none of it.
"use strict";
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { isCopied, outermost, parse } = require("./bash_nodes.cjs");

/** @typedef {any} Node A node of unbash's tree. */
/**
 * @typedef {{text: string, moved: number}} Print Its first `moved` commands only hold
 * here-documents.
 */

const MARK = "\x02";
const KEYWORDS = /time|coproc|function|if|while|until|for|select|case|!|\{|\[\[/.source;
const KEYWORD = new RegExp(`^(${KEYWORDS})$`);
const MAY_LOSE = new RegExp(`(?<!<)<<(?!<)|\\$"|[<>] *\\S{1,200} +(${KEYWORDS})\\s`);

// A file without a name: bash would read a pipe one byte at a time.
const folder = fs.mkdtempSync(path.join(os.tmpdir(), "fuzzd-bash-"));
const script = fs.openSync(path.join(folder, "a.sh"), "w+");
fs.rmSync(folder, { recursive: true });

/**
 * Throws if bash refuses the script, or warns of it, as of a here-document without its end.
 * @param {string} source One character for each byte, as in the result.
 */
function reprint(source) {
  fs.ftruncateSync(script);
  fs.writeSync(script, source, 0, "latin1");
  const bash = spawnSync("bash", ["--pretty-print", "-n", "-O", "extglob", "/dev/stdin"], {
    stdio: [script, "pipe", "pipe"],
    // No BASH_ENV, which bash would run. The locale decides what $'\u00e9' is.
    env: { PATH: process.env.PATH, LC_CTYPE: "C.UTF-8" },
    encoding: "latin1",
    maxBuffer: Infinity,
  });
  if (bash.error) throw bash.error;
  if (bash.status !== 0 || bash.stderr)
    throw new SyntaxError(bash.stderr || `bash: ${bash.signal}`);
  return bash.stdout;
}

/** A keyword is a plain word after a redirection. @param {Node} node */
const hidesKeyword = (node) =>
  node.type === "Command" && node.prefix.length > 0 && KEYWORD.test(node.name?.text);

/**
 * Makes up for the losses in bash's print. It has `"a"` for `$"a"`, and `time a >f` for `>f time
 * a`, so these get a mark. After a here-document, bash 5.2 has `a b` for `a; b`, so each document
 * moves to a command of its own at the top, and leaves a here-string with its number.
 * @param {string} source
 * @param {Node} tree
 */
function protect(source, tree) {
  /** @type {[number, number, string][]} */
  const edits = [];
  const documents = [];
  const wanted = (/** @type {Node} */ node) =>
    node.type === "LocaleString" || node.type === "HereDoc" || isCopied(node);
  for (const node of outermost(tree, wanted)) {
    if (node.type === "LocaleString") edits.push([node.pos + 2, node.pos + 2, MARK]);
    if (node.type !== "HereDoc" || !node.closing) continue;
    const end = node.closing.end + Number(source[node.closing.end] === "\n");
    edits.push([
      node.descriptor?.end ?? node.pos,
      node.delimiter.end,
      `<<<${MARK}${documents.length}`,
    ]);
    edits.push([node.body.pos, end, ""]);
    const lines = source.slice(node.body.pos, node.closing.end);
    documents.push(`: ${node.operator} ${node.delimiter.text}\n${lines}\n`);
  }
  for (const node of outermost(tree, (child) => hidesKeyword(child) || wanted(child))) {
    if (hidesKeyword(node)) edits.push([node.name.pos, node.name.pos, MARK]);
  }
  let text = documents.join("");
  let at = 0;
  for (const [start, end, replacement] of edits.sort((a, b) => a[0] - b[0])) {
    text += source.slice(at, start) + replacement;
    at = end;
  }
  return { text: text + source.slice(at), moved: documents.length };
}

/** Throws if bash refuses the script. @param {string} source @returns {Print} */
exports.print = (source) => {
  const plain = { text: reprint(source), moved: 0 };
  if (!MAY_LOSE.test(source)) return plain;
  const tree = parse(source);
  const { text, moved } = tree.errors?.length ? { text: source, moved: 0 } : protect(source, tree);
  try {
    return text === source ? plain : { text: reprint(text), moved };
  } catch {
    // unbash has read the script otherwise than bash.
    return plain;
  }
};

/** The number of the here-document that a here-string stands for, or -1. @param {Node} node */
exports.movedDocument = ({ target }) =>
  target?.text[0] === MARK ? Number(target.text.slice(1)) : -1;
