// Parses Markdown as GitHub does: markdown-it, with the extensions that it lacks.
"use strict";
const { addBlocks } = require("./markdown_blocks.cjs");

// Past `maxNesting`, the parser would drop text without a word.
const parser = require("markdown-it/dist/markdown-it.js")({ html: true, maxNesting: Infinity });

// An address counts as it is written, whatever its scheme.
parser.validateLink = () => true;
parser.normalizeLink = parser.normalizeLinkText = (/** @type {string} */ address) => address;

// Delimiters pair by their marker, and one tilde does not close two.
const ONE_TILDE = -1;
const TWO_TILDES = -2;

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

addBlocks(parser.block.ruler);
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
