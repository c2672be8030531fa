// Splits source text into lines of highlighted pieces. The highlighter's markup is only measured:
// every piece is cut from the original text, and none is ever parsed as HTML.
/** @import { Highlighter } from "../vendor.js" */

/** @typedef {{text: string, scope: string, changed: boolean}} Piece */
/** @typedef {{number: number, text: string, pieces: Piece[]}} Line */

const MAX_HIGHLIGHTED = 100_000;

/**
 * The lines of a text, each with its line break.
 * @param {string} text
 * @returns {string[]}
 */
export function splitLines(text) {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

/**
 * The innermost highlight.js class of each UTF-16 unit.
 * @param {string} text
 * @param {Highlighter | null} highlight
 * @returns {string[]}
 */
function scopesOf(text, highlight) {
  if (!highlight || text.length > MAX_HIGHLIGHTED) return [];
  const scopes = [];
  const open = [];
  for (const [token, scope] of highlight(text).matchAll(
    /<span class="(.*?)">|<\/span>|&.+?;|./gs,
  )) {
    if (scope !== undefined) open.push(scope);
    else if (token === "</span>") open.pop();
    else scopes.push(open.at(-1) ?? "");
  }
  return scopes.length === text.length ? scopes : [];
}

/**
 * @param {string} text
 * @param {Highlighter | null} highlight
 * @param {Uint8Array} [changed] 1 for each UTF-16 unit to mark.
 * @returns {Line[]}
 */
export function toLines(text, highlight, changed) {
  const scopes = scopesOf(text, highlight);
  let start = 0;
  return splitLines(text).map((line, index) => {
    const pieces = [];
    const end = start + line.length;
    for (let at = start + 1; at <= end; at++) {
      if (at < end && scopes[at] === scopes[start] && changed?.[at] === changed?.[start]) continue;
      const scope = scopes[start] ?? "";
      pieces.push({ text: text.slice(start, at), scope, changed: changed?.[start] === 1 });
      start = at;
    }
    return { number: index + 1, text: line, pieces };
  });
}
