// Lays two texts side by side.
import { diffArrays } from "../vendor.js";
import { splitLines } from "./lines.js";

/**
 * The index of a line on each side, or null where a side has none; or a run of folded lines.
 * @typedef {{lines: (number | null)[], changed: boolean} | {folded: number}} Row
 */

const TIMEOUT_MS = 300;
const CONTEXT_LINES = 4;
const MIN_FOLDED = 8;

/**
 * Runs that the sides share, and runs where they differ. If that takes too long, all differs.
 * @param {string[]} before
 * @param {string[]} after
 * @param {number} deadline
 */
function blocksOf(before, after, deadline) {
  const changes = diffArrays(before, after, { timeout: deadline - Date.now() });
  if (!changes) return [{ changed: true, sides: [before, after] }];
  /** @type {{changed: boolean, sides: string[][]}[]} */
  const blocks = [];
  for (const { value, added, removed } of changes) {
    const last = blocks.at(-1);
    if (!added && !removed) blocks.push({ changed: false, sides: [value, value] });
    else if (!last?.changed)
      blocks.push({ changed: true, sides: added ? [[], value] : [value, []] });
    else last.sides[Number(added)] = last.sides[Number(added)].concat(value);
  }
  return blocks;
}

/**
 * Each space is a token, because one of them is often the whole bug.
 * @param {string[]} lines
 */
function tokensOf(lines) {
  return lines.join("").match(/[\p{L}\p{N}_]+|./gsu) ?? [];
}

/**
 * @param {string} before
 * @param {string} after
 * @returns {{rows: Row[], marks: Uint8Array[]}} The marks flag the changed units of each side.
 */
export function align(before, after) {
  const deadline = Date.now() + TIMEOUT_MS;
  const marks = [new Uint8Array(before.length), new Uint8Array(after.length)];
  const offsets = [0, 0];
  const next = [0, 0];
  /** @type {Row[]} */
  const rows = [];
  for (const block of blocksOf(splitLines(before), splitLines(after), deadline)) {
    const { changed, sides } = block;
    const runs = changed ? blocksOf(tokensOf(sides[0]), tokensOf(sides[1]), deadline) : [block];
    for (const run of runs) {
      run.sides.forEach((tokens, side) => {
        const end = offsets[side] + tokens.join("").length;
        marks[side].fill(Number(run.changed), offsets[side], end);
        offsets[side] = end;
      });
    }
    const height = Math.max(sides[0].length, sides[1].length);
    const folded = changed ? 0 : height - 2 * CONTEXT_LINES;
    for (let row = 0; row < height; row++) {
      if (row === CONTEXT_LINES && folded >= MIN_FOLDED) {
        rows.push({ folded });
        row += folded;
      }
      const lines = sides.map(({ length }, side) => (row < length ? next[side] + row : null));
      rows.push({ lines, changed });
    }
    sides.forEach(({ length }, side) => (next[side] += length));
  }
  return { rows, marks };
}
