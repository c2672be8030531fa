// Reads what a program that was built with `go build -cover` leaves in GOCOVERDIR. Both formats are
// at version 1. `go tool covdata` would need the toolchain, and takes longer than the format does.
"use strict";
const fs = require("node:fs");
const path = require("node:path");
const { ByteReader } = require("./byte_reader.cjs");

/** @typedef {import("./native_coverage.cjs").Routine} Routine */

const META_HEADER_BYTES = 56;
const COUNTERS_HEADER_BYTES = 32;
const LEB128_FLAVOUR = 2;

/** @param {Buffer} bytes @returns {ByteReader} */
function afterVersion(bytes) {
  const reader = new ByteReader(bytes, 4);
  if (reader.u32() !== 1) throw new Error("its coverage is in the format of a newer Go");
  return reader;
}

/** @param {Buffer} blob @returns {Routine[]} */
function readPackage(blob) {
  const reader = new ByteReader(blob, 40);
  const offsets = reader.repeat(reader.u32(), () => reader.u32());
  const strings = reader.repeat(reader.leb128(), () => reader.text());
  return offsets.map((offset) => {
    reader.at = offset;
    const [units, name, file] = reader.repeat(3, () => reader.leb128());
    const spans = reader.repeat(units, () => reader.repeat(5, () => reader.leb128()));
    const lastLine = spans.reduce((last, span) => Math.max(last, span[2]), 0);
    return { file: strings[file], name: strings[name], lastLine, blocks: spans.map((span) => span.slice(0, 2)) };
  });
}

/** @param {string} folder @param {string} kind @returns {Buffer[]} */
const filesIn = (folder, kind) =>
  fs.readdirSync(folder).flatMap((name) => (name.startsWith(kind) ? [fs.readFileSync(path.join(folder, name))] : []));

/** @param {string} folder In which it has run. @returns {import("./native_coverage.cjs").Counters} */
exports.goCounters = (folder) => {
  const [meta] = filesIn(folder, "covmeta.");
  const header = afterVersion(meta);
  header.i64();
  const count = header.i64();
  header.at = META_HEADER_BYTES;
  const packages = header.repeat(count, () => header.i64()).map((at) => readPackage(meta.subarray(at)));
  return {
    routines: packages.flat(),
    read(mark) {
      for (const bytes of filesIn(folder, "covcounters.")) {
        const reader = afterVersion(bytes);
        reader.at = COUNTERS_HEADER_BYTES;
        const entries = reader.i64();
        reader.take(reader.u32() + reader.u32());
        reader.align(4);
        const next = () => (bytes[24] === LEB128_FLAVOUR ? reader.leb128() : reader.u32());
        for (let entry = 0; entry < entries; ++entry) {
          const [counters, pkg, index] = reader.repeat(3, next);
          for (let block = 0; block < counters; ++block) {
            if (next() > 0) mark(packages[pkg][index], block);
          }
        }
      }
    },
  };
};
