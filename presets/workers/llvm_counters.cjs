// Reads the raw profiles of a program that was built with LLVM's source-based coverage. llvm-profdata
// and llvm-cov would have to match the compiler, and take seconds for each input of a large program.
"use strict";
const fs = require("node:fs");
const path = require("node:path");
const { ByteReader } = require("./byte_reader.cjs");
const { readMappings } = require("./llvm_mapping.cjs");

/**
 * @typedef {import("./native_coverage.cjs").Routine} Routine
 * @typedef {import("./llvm_mapping.cjs").Mapping} Mapping
 */

/**
 * By the format's version. `delta` is a word of the header, and `count` a byte of a record.
 * @type {Record<number, {header: number, delta: number, record: number, count: number}>}
 */
const LAYOUTS = {
  8: { header: 11, delta: 8, record: 48, count: 40 },
  9: { header: 14, delta: 10, record: 64, count: 48 },
  10: { header: 16, delta: 10, record: 64, count: 48 },
};

/** @param {Buffer} bytes @returns {Generator<[string, number[]]>} The functions that ran. */
function* countersIn(bytes) {
  const layout = LAYOUTS[bytes.readUInt32LE(8)];
  if (!layout) throw new Error(`its raw profile has the unknown version ${bytes.readUInt32LE(8)}`);
  const reader = new ByteReader(bytes);
  const header = reader.repeat(layout.header, () => reader.i64());
  const [, , idBytes, records, padding] = header;
  const first = reader.at + idBytes;
  const counters = first + records * layout.record + padding;
  for (let i = 0; i < records; ++i) {
    const record = first + i * layout.record;
    reader.at = record + 16;
    // The pointer is relative to its record.
    const start = counters + reader.i64() - header[layout.delta] + i * layout.record;
    const end = start + 8 * bytes.readUInt32LE(record + layout.count);
    let at = start;
    while (at < end && bytes[at] === 0) ++at;
    if (at === end) continue;
    reader.at = start;
    yield [bytes.toString("hex", record, record + 16), reader.repeat((end - start) / 8, () => reader.i64())];
  }
}

/** @param {number} term @param {Mapping} mapping @param {number[]} counters @param {number[]} known @returns {number} */
function evaluate(term, mapping, counters, known) {
  const [kind, index] = [term % 4, term >> 2];
  if (kind < 2) return kind === 0 ? 0 : counters[index];
  const value = (/** @type {number} */ side) => evaluate(mapping.expressions[index][side], mapping, counters, known);
  return (known[index] ??= kind === 2 ? value(0) - value(1) : value(0) + value(1));
}

/** @param {string} exe @param {string} folder Where it writes. @returns {import("./native_coverage.cjs").Counters} */
exports.llvmCounters = (exe, folder) => {
  /** @type {Map<string, Routine>} The instances of a template share one. */
  const routines = new Map();
  /** @type {Map<string, [Mapping, Routine]>} */
  const byKey = new Map();
  for (const mapping of readMappings(fs.readFileSync(exe))) {
    const { file, name, regions } = mapping;
    const place = `${file} ${regions[0].line} ${regions[0].column}`;
    const routine = routines.get(place) ?? { file, name, lastLine: regions[0].lastLine, blocks: [] };
    // One that is never used has only its entry.
    if (regions.length > routine.blocks.length) routine.blocks = regions.map(({ line, column }) => [line, column]);
    routines.set(place, routine);
    byKey.set(mapping.key, [mapping, routine]);
  }
  return {
    routines: [...routines.values()],
    read(mark) {
      for (const name of fs.readdirSync(folder).filter((one) => one.endsWith(".profraw"))) {
        const bytes = fs.readFileSync(path.join(folder, name));
        // A process that was killed leaves an empty one.
        for (const [key, counters] of bytes.length > 0 ? countersIn(bytes) : []) {
          const [mapping, routine] = byKey.get(key) ?? [];
          if (!mapping || !routine) continue;
          /** @type {number[]} */
          const known = [];
          let block = 0;
          for (const { line, column, term } of mapping.regions) {
            const found = routine.blocks.findIndex((one, i) => i >= block && one[0] === line && one[1] === column);
            if (found < 0) continue;
            if (evaluate(term, mapping, counters, known) > 0) mark(routine, found);
            block = found + 1;
          }
        }
      }
    },
  };
};
