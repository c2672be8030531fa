// The blocks of a JavaScript file, and how to tell from V8's counts which of them ran.
//
// V8 names a range only where its count differs from that around it, so its ranges are no list of
// blocks. That comes from the syntax tree: a block is a point to look the count up at.
"use strict";

/**
 * It ran if the count at `point` is above that at `less`. So the side of a condition that has no
 * code is a block too. `at` is the offset that people are shown.
 * @typedef {{at: number, point: number, less?: number}} Block
 * @typedef {{name: string, nameAt: number, start: number, end: number, blocks: Block[]}} Routine
 * @typedef {{type: string, start: number, end: number, [key: string]: any}} Node
 */

const FUNCTION = /^(Function|ArrowFunction|ObjectMethod|Class(Private)?Method)/;
const MAY_NOT_GO_ON = /^(If|For|ForIn|ForOf|While|DoWhile|Switch|Try|Labeled)Statement$/;

/** @param {Node} node @returns {Block} */
const entering = (node) => ({ at: node.start, point: node.start });

/** @param {Node[]} statements @returns {Block[]} */
const continuations = (statements) =>
  statements.filter((_, i) => i > 0 && MAY_NOT_GO_ON.test(statements[i - 1].type)).map(entering);

/** @param {Node} node @returns {Block[]} */
function blocksOpenedBy(node) {
  switch (node.type) {
    case "IfStatement":
    case "ConditionalExpression": {
      const skipped = { at: node.test.start, point: node.test.start, less: node.consequent.start };
      return [entering(node.consequent), node.alternate ? entering(node.alternate) : skipped];
    }
    case "LogicalExpression": {
      const { left, right, operator } = node;
      const last = left.operator === operator && !left.extra?.parenthesized ? left.right : left;
      return [entering(right), { at: last.start, point: last.start, less: right.start }];
    }
    case "SwitchStatement":
      // A label's count includes those that fall through to it.
      return node.cases.map((/** @type {Node} */ one, /** @type {number} */ i) => ({
        ...entering(one),
        less: node.cases[i - 1]?.consequent.length === 0 ? node.cases[i - 1].start : undefined,
      }));
    case "SwitchCase":
      return continuations(node.consequent);
    case "BlockStatement":
      return continuations(node.body);
    case "CatchClause":
    case "ForStatement":
    case "ForInStatement":
    case "ForOfStatement":
    case "WhileStatement":
      return [entering(node.body)];
    default:
      return [];
  }
}

/** @param {Node} node @param {Node | undefined} parent @returns {Node | undefined} */
function nameOf(node, parent) {
  const name = node.id ?? node.key ?? parent?.id ?? parent?.key ?? (parent?.operator === "=" && parent.left);
  return name?.property ?? (name || undefined);
}

/**
 * What runs as the file is loaded has no blocks. A function's first block is its entry.
 * @param {string} text @returns {Routine[]}
 */
exports.findRoutines = (text) => {
  const file = require("@babel/parser").parse(text, {
    sourceType: "unambiguous",
    allowReturnOutsideFunction: true,
    errorRecovery: true,
    attachComment: false,
  });
  /** @type {Routine[]} */
  const routines = [];
  /** @type {[Node, Node | undefined, Routine | undefined][]} */
  const open = [[/** @type {Node} */ (file.program), undefined, undefined]];
  for (let next; (next = open.pop()); ) {
    const [node, parent] = next;
    let routine = next[2];
    if (FUNCTION.test(node.type)) {
      const name = nameOf(node, parent);
      routine = {
        name: name?.name ?? routine?.name ?? "",
        nameAt: name?.name ? name.start : (routine?.nameAt ?? node.start),
        start: node.start,
        end: node.end,
        blocks: [{ at: node.start, point: node.start }],
      };
      routines.push(routine);
    }
    routine?.blocks.push(...blocksOpenedBy(node));
    for (const key in node) {
      const value = node[key];
      for (const child of Array.isArray(value) ? value : [value]) {
        if (child?.type) open.push([child, node, routine]);
      }
    }
  }
  for (const { blocks } of routines) blocks.sort((a, b) => a.at - b.at);
  return routines.sort((a, b) => a.start - b.start);
};

/**
 * @param {Block} block
 * @param {import("node:inspector").Profiler.CoverageRange[]} ranges Of its function, outer ones first.
 * @returns {boolean}
 */
exports.hasRun = ({ point, less }, ranges) => {
  const countAt = (/** @type {number} */ offset) => {
    let { count } = ranges[0];
    for (let i = 1; i < ranges.length && ranges[i].startOffset <= offset; ++i) {
      if (offset < ranges[i].endOffset) count = ranges[i].count;
    }
    return count;
  };
  return countAt(point) > (less === undefined ? 0 : countAt(less));
};
