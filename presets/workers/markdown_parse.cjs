// Parses Markdown as GitHub does: markdown-it, with the extensions that it lacks.
"use strict";

// Past `maxNesting`, the parser would drop text without a word.
const parser = require("markdown-it/dist/markdown-it.js")({ html: true, maxNesting: Infinity });

// An address counts as it is written, whatever its scheme.
parser.validateLink = () => true;
parser.normalizeLink = parser.normalizeLinkText = (/** @type {string} */ address) => address;

const INTERRUPTS = { alt: ["paragraph", "reference"] };
const NOTE_INDENT = 4;
// Delimiters pair by their marker, and one tilde does not close two.
const ONE_TILDE = -1;
const TWO_TILDES = -2;

/** @param {any} state @param {number} line @returns {string} Without its indentation. */
const lineOf = (state, line) =>
  state.src.slice(state.bMarks[line] + state.tShift[line], state.eMarks[line]);

const { fn: table } = parser.block.ruler.__rules__.find(
  (/** @type {{name: string}} */ { name }) => name === "table",
);

/**
 * markdown-it tries a table first, and so takes the marker of a list or a heading for a cell.
 * @param {any} state @param {number} start @param {number} end @param {boolean} silent
 */
function lateTable(state, start, end, silent) {
  const underlined = start + 1 < end && /^-+[ \t]*$/.test(lineOf(state, start + 1));
  return !underlined && table(state, start, end, silent);
}

/** @param {any} state @param {number} start @param {number} end @param {boolean} silent */
function noteDefinition(state, start, end, silent) {
  const found = /^\[\^([^\] \t]+)\]:[ \t]*/.exec(lineOf(state, start));
  if (!found || state.sCount[start] - state.blkIndent >= NOTE_INDENT) return false;
  if (silent) return true;
  const label = parser.utils.normalizeReference(found[1]);
  state.env.notes.add(label);
  state.push("note_open", "", 1).content = label;

  // The rest of the line is the first of the note's own lines, which are indented.
  const saved = [state.bMarks[start], state.tShift[start], state.sCount[start]];
  state.blkIndent += NOTE_INDENT;
  state.bMarks[start] += state.tShift[start] + found[0].length;
  state.tShift[start] = 0;
  state.sCount[start] = state.blkIndent;
  parser.block.tokenize(state, start, end);
  state.blkIndent -= NOTE_INDENT;
  [state.bMarks[start], state.tShift[start], state.sCount[start]] = saved;

  state.push("note_close", "", -1);
  return true;
}

/** @param {any} state @param {boolean} silent */
function noteReference(state, silent) {
  // In a silent scan, brackets that are one token would keep the text around them from being a link.
  if (silent || !state.src.startsWith("[^", state.pos)) return false;
  const found = /^\[\^([^[\] \t\n]+)\]/.exec(state.src.slice(state.pos, state.posMax));
  const label = found && parser.utils.normalizeReference(found[1]);
  if (!found || !state.env.notes.has(label)) return false;
  state.push("note", "", 0).content = label;
  state.pos += found[0].length;
  return true;
}

/** @param {any} state @param {boolean} silent */
function tildes(state, silent) {
  if (silent || state.src[state.pos] !== "~") return false;
  const { length, can_open: open, can_close: close } = state.scanDelims(state.pos, true);
  state.push("text", "", 0).content = "~".repeat(length);
  state.pos += length;
  const marker = [ONE_TILDE, TWO_TILDES][length - 1];
  const token = state.tokens.length - 1;
  if (marker) state.delimiters.push({ marker, length: 0, token, end: -1, open, close });
  return true;
}

/** @param {any} state */
function strikePairedTildes({ tokens, tokens_meta: nested, delimiters: outermost }) {
  const levels = [outermost, ...nested.map((/** @type {any} */ meta) => meta?.delimiters ?? [])];
  for (const delimiters of levels) {
    for (const { marker, token, end } of delimiters) {
      if (end < 0 || (marker !== ONE_TILDE && marker !== TWO_TILDES)) continue;
      Object.assign(tokens[token], { type: "s_open", nesting: 1, content: "" });
      Object.assign(tokens[delimiters[end].token], { type: "s_close", nesting: -1, content: "" });
    }
  }
}

/** @param {{tokens: any[]}} state */
function prepareText({ tokens }) {
  tokens.forEach((token, at) => {
    if (token.type !== "inline") return;
    // markdown-it would keep a line's indentation within a code span, a tag or a title.
    token.content = token.content.replace(/\n[ \t]+/g, "\n");
    const opensItem = tokens[at - 1].tag === "p" && tokens[at - 2]?.type === "list_item_open";
    const box = opensItem && /^\[([ xX])\][ \t]+/.exec(token.content);
    if (!box) return;
    tokens[at - 2].attrSet("checked", box[1] !== " ");
    token.content = token.content.slice(box[0].length);
  });
}

parser.block.ruler.disable("table");
parser.block.ruler.before("lheading", "late_table", lateTable, INTERRUPTS);
parser.block.ruler.before("reference", "note", noteDefinition, {
  alt: [...INTERRUPTS.alt, "blockquote"],
});
parser.core.ruler.before("inline", "prepare_text", prepareText);
parser.inline.ruler.after("link", "note", noteReference);
parser.inline.ruler.at("strikethrough", tildes);
parser.inline.ruler2.at("strikethrough", strikePairedTildes);

/** @param {string} text @returns {{tokens: any[], references: Record<string, unknown>}} */
exports.parseMarkdown = (text) => {
  const found = { references: {}, notes: new Set() };
  // A fence that is left open ends with a line break, whether or not the file does.
  const tokens = parser.parse(text.endsWith("\n") ? text : `${text}\n`, found);
  return { tokens, references: found.references };
};

/** @type {(text: string) => string} Resolves backslashes and entities. */
exports.unescaped = parser.utils.unescapeAll;
