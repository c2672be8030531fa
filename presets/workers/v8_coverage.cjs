// This process's own coverage, in the form of docs/formatters.md.
"use strict";
const fs = require("node:fs");
const { Session } = require("node:inspector");
const { fileURLToPath } = require("node:url");
const { findRoutines, hasRun } = require("./js_blocks.cjs");
const { originsIn } = require("./js_sources.cjs");

/**
 * @typedef {import("./js_blocks.cjs").Routine & {first: number}} Numbered
 * @typedef {{sources: import("./protocol.cjs").SourceBlocks[], byEnd: Map<number, Numbered[]>}} Script
 */

/** @param {string} file @returns {Script} */
function readScript(file) {
  const text = fs.readFileSync(file, "utf8").replace(/^\uFEFF/, "");
  const originOf = originsIn(file, text);
  /** @type {Map<import("./js_sources.cjs").Source, import("./js_blocks.cjs").Routine[]>} */
  const bySource = new Map();
  for (const routine of findRoutines(text)) {
    const source = originOf(routine.start)?.source;
    if (source) (bySource.get(source) ?? bySource.set(source, []).get(source))?.push(routine);
  }
  /** @type {Script["byEnd"]} */
  const byEnd = new Map();
  let count = 0;
  const sources = Array.from(bySource, ([source, routines]) => ({
    ...source,
    functions: routines.map((routine) => {
      byEnd.set(routine.end, [...(byEnd.get(routine.end) ?? []), { ...routine, first: count }]);
      count += routine.blocks.length;
      const origins = routine.blocks.map((block) => originOf(block.at));
      return {
        name: originOf(routine.nameAt)?.name ?? routine.name,
        last_line: originOf(routine.end - 1)?.line,
        // What was inlined from another source is shown at the function's start.
        blocks: origins.map((origin) => {
          const { line = 1, column = 1 } = (origin?.source === source ? origin : origins[0]) ?? {};
          return [line, column];
        }),
      };
    }),
  }));
  return { sources, byEnd };
}

/**
 * @param {Script} script @param {import("node:inspector").Profiler.FunctionCoverage[]} functions
 * @returns {number[]}
 */
function blocksRun(script, functions) {
  const ran = [];
  for (const { ranges, isBlockCoverage, functionName } of functions) {
    const { startOffset, endOffset, count } = ranges[0];
    const isWholeScript = startOffset === 0 && functionName === "";
    if ((count === 0 && ranges.length === 1) || isWholeScript) continue;
    // `a => b => c` are two functions with one end.
    const routine = script.byEnd.get(endOffset)?.findLast(({ start }) => start <= startOffset);
    if (!routine) continue;
    // One that was compiled before the counting began has only its calls counted.
    const known = isBlockCoverage ? routine.blocks.length : 1;
    for (let i = 0; i < known; ++i) {
      if (hasRun(routine.blocks[i], ranges)) ran.push(routine.first + i);
    }
  }
  return ran;
}

/**
 * Counts in all code that is compiled from now on.
 * @returns {import("./protocol.cjs").Counter}
 */
exports.startCounting = () => {
  const session = new Session();
  session.connect();
  session.post("Profiler.enable");
  session.post("Profiler.startPreciseCoverage", { callCount: true, detailed: true });
  /** @type {Map<string, string>} */
  let names = new Map();
  /** @type {Map<string, Script | Error>} */
  const scripts = new Map();
  const scriptOf = (/** @type {string} */ file) => {
    try {
      if (!scripts.has(file)) scripts.set(file, readScript(file));
    } catch (error) {
      scripts.set(file, /** @type {Error} */ (error));
    }
    return /** @type {Script | Error} */ (scripts.get(file));
  };
  return {
    choose(files) {
      names = new Map(files.filter(fs.existsSync).map((file) => [fs.realpathSync(file), file]));
    },
    take() {
      /** @type {Record<string, number[]>} */
      const ran = {};
      // In the same thread, the answer comes before `post` returns.
      session.post("Profiler.takePreciseCoverage", (error, coverage) => {
        for (const { url, functions } of error ? [] : coverage.result) {
          const file = url.startsWith("file:") && names.get(fileURLToPath(url));
          if (!file) continue;
          // fuzzd asks about a file that has a block, and so learns why this one cannot be read.
          const script = scriptOf(file);
          ran[file] = script instanceof Error ? [0] : blocksRun(script, functions);
        }
      });
      return ran;
    },
    describe(file) {
      const script = scriptOf(file);
      if (script instanceof Error) throw script;
      return script.sources;
    },
  };
};
