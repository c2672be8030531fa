// Source text, with its whitespace drawn by CSS so that a selection still copies the real thing.
import { count } from "../format.js";
import { useFirst } from "../parts/first.js";
import { html, loadHighlighter, useEffect, useMemo, useState } from "../vendor.js";
import { align } from "./align.js";
import { splitLines, toLines } from "./lines.js";
/** @import { Contrast } from "../replies.js" */
/** @import { Highlighter } from "../vendor.js" */
/** @import { Row } from "./align.js" */
/** @import { Line, Piece } from "./lines.js" */

const FIRST_LINES = 30;
const FIRST_COLUMNS = 500;
const EXCERPT_LINES = 4;
const EXCERPT_LENGTH = 400;

/** @param {string} language */
function useHighlighter(language) {
  const [state, setState] = useState({ highlight: /** @type {Highlighter | null} */ (null) });
  useEffect(() => {
    const use = (/** @type {Highlighter | null} */ highlight) => setState({ highlight });
    loadHighlighter(language).then(use, () => use(null));
  }, [language]);
  return state.highlight;
}

/** @param {string} blank A run of spaces, or one character that has no glyph. */
function drawBlank(blank) {
  if (blank[0] === " ") return html`<span class="space">${blank}</span>`;
  if (blank === "\t") return html`<span class="tab">${blank}</span>`;
  if (blank === "\n") return html`<span class="break"></span>`;
  const code = blank.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0");
  const name = { "\r": "CR", "\ufeff": "BOM" }[blank] ?? `U+${code}`;
  // Only named: a direction override would otherwise reorder the code around it.
  return html`<span class="control" data-name=${name}></span>`;
}

/** @param {Piece} piece */
function drawPiece({ text, scope, changed }) {
  const parts = text
    .split(/( +|[\p{Cc}\p{Cf}\p{Z}])/u)
    .map((part, index) => (index % 2 ? drawBlank(part) : part || null));
  return html`<${changed ? "mark" : "span"} class=${scope}>${parts}<//>`;
}

/**
 * The start of a long line, and a button for more.
 * @param {{pieces: Piece[]}} props
 */
function Pieces({ pieces }) {
  const [limit, setLimit] = useState(FIRST_COLUMNS);
  const shown = [];
  let length = 0;
  for (const piece of pieces) {
    if (length < limit) shown.push({ ...piece, text: piece.text.slice(0, limit - length) });
    length += piece.text.length;
  }
  const more = html`
    <button class="rest" onClick=${() => setLimit(8 * limit)}>
      Show more (${count(length - limit, "character")} left)
    </button>
  `;
  return html`${shown.map(drawPiece)}${length > limit && more}`;
}

/**
 * @param {Line} line
 * @param {string} [tone]
 */
function drawLine({ number, pieces }, tone = "") {
  return html`<div class="line ${tone}" data-number=${number}><${Pieces} pieces=${pieces} /></div>`;
}

/** @param {{name: string, caption?: boolean, kind?: string, children: unknown}} props */
function Pane({ name, caption = false, kind = "numbered", children }) {
  return html`
    <figure class="pane" aria-label=${name}>
      ${caption && html`<figcaption>${name}</figcaption>`}
      <div class="code ${kind}" tabindex="0"><div>${children}</div></div>
    </figure>
  `;
}

/** @param {{name: string, caption?: boolean, text: string, language: string}} props */
export function Code({ name, caption, text, language }) {
  const highlight = useHighlighter(language);
  const all = useMemo(() => toLines(text, highlight), [text, highlight]);
  const [lines, more] = useFirst(all, FIRST_LINES, "line");
  return html`
    <${Pane} name=${name} caption=${caption}>${lines.map((line) => drawLine(line))}<//>
    ${more}
  `;
}

/**
 * Text in which whitespace does not matter, such as a command or a stack trace.
 * @param {{name: string, text: string}} props
 */
export function Plain({ name, text }) {
  const [lines, more] = useFirst(splitLines(text), FIRST_LINES, "line");
  return html`<${Pane} name=${name} caption kind="plain">${lines.join("")}<//>${more}`;
}

/** @param {{text: string, language: string}} props */
export function Excerpt({ text, language }) {
  const highlight = useHighlighter(language);
  const start = splitLines(text.slice(0, EXCERPT_LENGTH)).slice(0, EXCERPT_LINES).join("");
  const lines = useMemo(() => toLines(start, highlight), [start, highlight]);
  return html`
    <div class="code excerpt ${start.length < text.length ? "cut" : ""}">
      ${lines.map((line) => drawLine(line))}
    </div>
  `;
}

/** @param {{contrast: Contrast, language: string}} props */
export function SideBySide({ contrast, language }) {
  const { before, after } = contrast;
  const highlight = useHighlighter(language);
  const { rows, marks } = useMemo(() => align(before, after), [before, after]);
  const sides = useMemo(
    () => [before, after].map((text, side) => toLines(text, highlight, marks[side])),
    [marks, highlight],
  );
  const [shown, more] = useFirst(rows, FIRST_LINES, "line");
  /**
   * @param {Row} row
   * @param {number} side
   */
  const drawRow = (row, side) => {
    if ("folded" in row) return html`<div class="line fold">${row.folded} unchanged lines</div>`;
    const index = row.lines[side];
    if (index === null) return html`<div class="line filler"></div>`;
    return drawLine(sides[side][index], row.changed ? ["removed", "added"][side] : "");
  };
  return html`
    <div class="pair">
      ${[contrast.before_name, contrast.after_name].map(
        (name, side) =>
          html`<${Pane} name=${name} caption>${shown.map((row) => drawRow(row, side))}<//>`,
      )}
    </div>
    ${more}
  `;
}

/** @param {{diff: string, name?: string}} props */
export function UnifiedDiff({ diff, name = "Diff" }) {
  const [lines, more] = useFirst(splitLines(diff), FIRST_LINES, "line");
  /** @param {string} line */
  const draw = (line) => {
    if (/^[@\\]/.test(line)) return html`<div class="line fold">${line.trimEnd()}</div>`;
    const tone = { "-": "removed", "+": "added" }[line[0]] ?? "";
    const piece = { text: line.slice(1).replace(/\n$/, ""), scope: "", changed: false };
    return html`<div class="line ${tone}"><b>${line[0]}</b><${Pieces} pieces=${[piece]} /></div>`;
  };
  return html`<${Pane} name=${name} caption kind="unified">${lines.map(draw)}<//>${more}`;
}
