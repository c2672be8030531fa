// Rules for the blocks that markdown-it lacks, or reads otherwise than GitHub does.
"use strict";

/** @typedef {(state: any, start: number, end: number, silent: boolean) => boolean} Rule */

// Of code, and of a footnote's later lines.
const INDENT = 4;

/** @param {any} state @param {number} line @returns {string} Without its indentation. */
const lineOf = (state, line) =>
  state.src.slice(state.bMarks[line] + state.tShift[line], state.eMarks[line]);

/** @param {any} state @param {number} line */
const isIndented = (state, line) => state.sCount[line] - state.blkIndent >= INDENT;

/** @param {any} state @param {number} line @param {number} end */
const startsInBlock = (state, line, end) =>
  line < end && state.sCount[line] >= state.blkIndent && !isIndented(state, line);

/** @param {any} state @param {string} kind @param {number} line @param {number} end */
function interrupts(state, kind, line, end) {
  const { parentType } = state;
  state.parentType = kind;
  /** @type {Rule[]} */
  const rules = state.md.block.ruler.getRules(kind);
  const found = rules.some((rule) => rule(state, line, end, true));
  state.parentType = parentType;
  return found;
}

/** @param {string} line @returns {string[]} */
function cellsOf(line) {
  const cells = line.split(/(?<!\\)\|/).map((cell) => cell.replace(/^[ \t]+|[ \t]+$/g, ""));
  if (cells[0] === "") cells.shift();
  if (cells.at(-1) === "") cells.pop();
  return cells.map((cell) => cell.replaceAll("\\|", "|"));
}

/**
 * markdown-it's own wants a pipe in the header, and takes the marker of a list or a heading for a cell.
 * @type {Rule}
 */
function table(state, start, end, silent) {
  if (!startsInBlock(state, start + 1, end)) return false;
  const rule = lineOf(state, start + 1);
  const isUnderlineOrItem = /^(-+[ \t]*$|-[ \t])/.test(rule);
  const columns = isUnderlineOrItem ? [] : cellsOf(rule);
  if (columns.length === 0 || !columns.every((column) => /^:?-+:?$/.test(column))) return false;
  if (cellsOf(lineOf(state, start)).length !== columns.length) return false;
  if (silent) return true;

  const addRow = (/** @type {number} */ line) => {
    const cells = cellsOf(lineOf(state, line));
    state.push("row", "", 0);
    for (const at of columns.keys()) {
      Object.assign(state.push("inline", "", 0), { content: cells[at] ?? "", children: [] });
    }
  };
  state.push("table_open", "", 1).content = columns.join("|").replace(/-+/g, "-");
  addRow(start);
  let line = start + 2;
  for (; startsInBlock(state, line, end) && cellsOf(lineOf(state, line)).length > 0; line++) {
    if (interrupts(state, "blockquote", line, end)) break;
    addRow(line);
  }
  state.push("table_close", "", -1);
  state.line = line;
  return true;
}

/** @type {Rule} */
function noteDefinition(state, start, end, silent) {
  const found = /^\[\^([^\] \t]+)\]:[ \t]*/.exec(lineOf(state, start));
  if (!found || isIndented(state, start)) return false;
  if (silent) return true;
  const label = state.md.utils.normalizeReference(found[1]);
  state.env.notes.add(label);
  state.push("note_open", "", 1).content = label;

  // The rest of the line is the first of the note's own lines, which are indented.
  const saved = [state.bMarks[start], state.tShift[start], state.sCount[start]];
  state.blkIndent += INDENT;
  state.bMarks[start] += state.tShift[start] + found[0].length;
  state.tShift[start] = 0;
  state.sCount[start] = state.blkIndent;
  state.md.block.tokenize(state, start, end);
  state.blkIndent -= INDENT;
  [state.bMarks[start], state.tShift[start], state.sCount[start]] = saved;

  state.push("note_close", "", -1);
  return true;
}

/**
 * Definitions are the start of a paragraph, so the next line goes on with it if it can, even if it is
 * indented or lazy.
 * @param {Rule} definition @param {Rule[]} texts @returns {Rule}
 */
const withRestOfParagraph = (definition, texts) => (state, start, end, silent) => {
  if (!definition(state, start, end, silent)) return false;
  for (let defines = !silent; defines && state.line < end && !state.isEmpty(state.line); ) {
    const { line } = state;
    const indentation = state.sCount[line];
    const goesOn = indentation < 0 || isIndented(state, line);
    if (!goesOn && interrupts(state, "paragraph", line, end)) break;
    state.sCount[line] = state.blkIndent;
    defines = definition(state, line, end, false);
    if (!defines) texts.some((rule) => rule(state, line, end, false));
    state.sCount[line] = indentation;
  }
  return true;
};

/**
 * A lazy line interrupts nothing if it is indented like code. markdown-it measures that from the
 * innermost block, which the line is not in, and an outer quote has replaced it by -1.
 * @param {Rule} rule @returns {Rule}
 */
const unlessLazy = (rule) => (state, start, end, silent) => {
  const { blkIndent, listIndent } = state;
  const indentation = state.sCount[start];
  const inOuterBlock = listIndent >= 0 && indentation < blkIndent;
  const isLazy = indentation < 0 || (inOuterBlock && indentation - listIndent >= INDENT);
  return !(silent && isLazy) && rule(state, start, end, silent);
};

/** @param {any} ruler markdown-it's list of block rules. */
exports.addBlocks = (ruler) => {
  const [definition, ...texts] = ["reference", "lheading", "paragraph"].map(
    (wanted) => ruler.__rules__.find((/** @type {any} */ { name }) => name === wanted).fn,
  );
  ruler.at("reference", withRestOfParagraph(definition, texts));
  ruler.before("reference", "note", noteDefinition, { alt: ["paragraph", "reference", "blockquote"] });
  ruler.disable("table");
  ruler.before("lheading", "github_table", table, { alt: ["paragraph", "reference"] });
  for (const { name, fn, alt } of ruler.__rules__) {
    if (alt.length > 0) ruler.at(name, unlessLazy(fn), { alt });
  }
};
