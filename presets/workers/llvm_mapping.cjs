// Reads the coverage mapping that clang and rustc put into an ELF file: for each function, its
// regions of source, and how their counts follow from its counters.
"use strict";
const { createHash } = require("node:crypto");
const path = require("node:path");
const { inflateSync } = require("node:zlib");
const { ByteReader } = require("./byte_reader.cjs");

/**
 * A term's two low bits say whether the rest is nothing, a counter, or an expression that
 * subtracts or adds two terms.
 * @typedef {{line: number, column: number, lastLine: number, term: number}} Region
 * @typedef {{key: string, name: string, file: string, regions: Region[], expressions: number[][]}} Mapping
 */

// As they are stored: LLVM 13 to 22.
const VERSIONS = [5, 6];
const GAP_BIT = 2 ** 31;
const [EXPANSION_BIT, BRANCH, DECISION, DECISION_BRANCH] = [4, 4, 5, 6];

/** @param {Buffer} elf @param {string} wanted @returns {Buffer} */
function section(elf, wanted) {
  const table = new ByteReader(elf, 0x28).i64();
  const headers = Array.from({ length: elf.readUInt16LE(0x3c) }, (_, i) => {
    const reader = new ByteReader(elf, table + i * elf.readUInt16LE(0x3a));
    const name = reader.u32();
    reader.take(20);
    return { name, bytes: elf.subarray(reader.i64()).subarray(0, reader.i64()) };
  });
  const names = headers[elf.readUInt16LE(0x3e)].bytes;
  const found = headers.find(({ name }) => names.toString("latin1", name, names.indexOf(0, name)) === wanted);
  if (!found) throw new Error(`it has no section ${wanted}; was it stripped, or built without -fcoverage-mapping?`);
  return found.bytes;
}

/** @param {Buffer} bytes @returns {string} */
const referenceTo = (bytes) => createHash("md5").update(bytes).digest("hex").slice(0, 16);

/** @param {ByteReader} reader @returns {Buffer} */
function unpack(reader) {
  const [plain, packed] = [reader.leb128(), reader.leb128()];
  return packed === 0 ? reader.take(plain) : inflateSync(reader.take(packed));
}

/** @param {Buffer} bytes @returns {Map<string, string>} By their references. */
function functionNames(bytes) {
  const names = new Map();
  for (const reader = new ByteReader(bytes); reader.at < bytes.length; ) {
    for (const name of unpack(reader).toString().split("\x01")) names.set(referenceTo(Buffer.from(name)), name);
    while (bytes[reader.at] === 0) ++reader.at;
  }
  return names;
}

/** @param {Buffer} bytes @returns {Map<string, string[]>} By their references. */
function fileLists(bytes) {
  const lists = new Map();
  for (const reader = new ByteReader(bytes); reader.at < bytes.length; reader.align(8)) {
    const [, size, , version] = reader.repeat(4, () => reader.u32());
    if (!VERSIONS.includes(version)) throw new Error(`its coverage mapping has the unknown version ${version + 1}`);
    const blob = new ByteReader(reader.take(size));
    const count = blob.leb128();
    const list = new ByteReader(unpack(blob));
    const files = list.repeat(count, () => list.text());
    // The first is the folder that it was compiled in.
    lists.set(referenceTo(blob.bytes), files.map((file) => path.resolve(files[0], file)));
  }
  return lists;
}

/** @param {ByteReader} reader @returns {{regions: Region[], expanded: number[]}} Of one file. */
function readRegions(reader) {
  const regions = [];
  const expanded = [];
  for (let left = reader.leb128(), line = 0; left > 0; --left) {
    const head = reader.leb128();
    let terms = [head];
    if (head % 4 === 0 && head !== 0) {
      const kind = head & EXPANSION_BIT ? undefined : head >> 3;
      if (kind === undefined) expanded.push(head >> 3);
      terms = kind === BRANCH || kind === DECISION_BRANCH ? reader.repeat(2, () => reader.leb128()) : [];
      reader.repeat(kind === DECISION ? 2 : kind === DECISION_BRANCH ? 3 : 0, () => reader.leb128());
    }
    const [lines, column, height, end] = reader.repeat(4, () => reader.leb128());
    line += lines;
    if (end < GAP_BIT) regions.push(...terms.map((term) => ({ line, column, lastLine: line + height, term })));
  }
  return { regions, expanded };
}

/** @param {Buffer} elf @returns {Mapping[]} Without what macros expand to. */
exports.readMappings = (elf) => {
  const lists = fileLists(section(elf, "__llvm_covmap"));
  const names = functionNames(section(elf, "__llvm_prf_names"));
  const records = section(elf, "__llvm_covfun");
  const mappings = [];
  for (const reader = new ByteReader(records); reader.at < records.length; reader.align(8)) {
    const name = reader.take(8).toString("hex");
    const size = reader.u32();
    const key = name + reader.take(8).toString("hex");
    const list = lists.get(reader.take(8).toString("hex"));
    const data = new ByteReader(reader.take(size));
    if (!list || size === 0) continue;
    const files = data.repeat(data.leb128(), () => list[data.leb128()]);
    const expressions = data.repeat(data.leb128(), () => [data.leb128(), data.leb128()]);
    const parts = files.map(() => readRegions(data));
    const own = parts.findIndex((_, id) => !parts.some(({ expanded }) => expanded.includes(id)));
    if (!parts[own]?.regions.length) continue;
    // A static function's name starts with that of its file.
    const symbol = (names.get(name) ?? "").replace(/^.*[:;]/, "");
    mappings.push({ key, name: symbol, file: files[own], regions: parts[own].regions, expressions });
  }
  return mappings;
};
