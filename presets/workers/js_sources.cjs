// Where an offset of a JavaScript file comes from: through its source map, if it has one.
"use strict";
const fs = require("node:fs");
const path = require("node:path");
const { SourceMap } = require("node:module");

/**
 * Lines and columns count from 1, and columns in bytes.
 * @typedef {{path: string, text: string}} Source
 * @typedef {{source: Source, line: number, column: number, name?: string}} Origin
 */

class Lines {
  /** @param {Source} source */
  constructor(source) {
    this.source = source;
    this.starts = [0, ...Array.from(source.text.matchAll(/\n/g), ({ index }) => index + 1)];
    this.wide = Array.from(source.text.matchAll(/[^\0-\x7f]/gu));
  }

  /** @param {number} offset @returns {[number, number]} Both from 0, as a source map has them. */
  place(offset) {
    let [low, high] = [0, this.starts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      [low, high] = this.starts[middle] <= offset ? [middle, high] : [low, middle];
    }
    return [low, offset - this.starts[low]];
  }

  /** @param {number} line @param {number} column @returns {Origin} */
  origin(line, column) {
    const start = this.starts[line];
    let bytes = column;
    for (const { 0: letter, index } of this.wide) {
      if (start <= index && index < start + column) bytes += Buffer.byteLength(letter) - letter.length;
    }
    return { source: this.source, line: line + 1, column: bytes + 1 };
  }
}

/** @param {string} file @param {string} text @returns {{payload: any, folder: string} | undefined} */
function mapOf(file, text) {
  const url = /\/\/# sourceMappingURL=(\S+)\s*$/.exec(text.slice(text.lastIndexOf("//# source")))?.[1];
  if (url === undefined) return undefined;
  const isInline = url.startsWith("data:");
  const mapFile = isInline ? file : path.resolve(path.dirname(file), decodeURIComponent(url));
  // Many packages are published without the maps that they name.
  if (!fs.existsSync(mapFile)) return undefined;
  const json = isInline ? Buffer.from(url.split(",")[1], "base64") : fs.readFileSync(mapFile);
  return { payload: JSON.parse(json.toString()), folder: path.dirname(mapFile) };
}

/**
 * @param {string} file @param {string} text
 * @returns {(offset: number) => Origin | undefined} None for what a bundler added or took from a library.
 */
exports.originsIn = (file, text) => {
  const own = new Lines({ path: file, text });
  const found = mapOf(file, text);
  if (!found) return (offset) => own.origin(...own.place(offset));
  const { payload, folder } = found;
  const map = new SourceMap(payload);
  /** @type {Map<string, Lines>} */
  const sources = new Map();
  payload.sources.forEach((/** @type {string} */ name, /** @type {number} */ i) => {
    if (name.includes("node_modules/")) return;
    const source = path.resolve(folder, payload.sourceRoot ?? "", name.replace(/^\w+:\/\/[^/]*\//, ""));
    const content = payload.sourcesContent?.[i] ?? (fs.existsSync(source) ? fs.readFileSync(source, "utf8") : "");
    sources.set(name, new Lines({ path: source, text: content }));
  });
  return (offset) => {
    const entry = /** @type {import("node:module").SourceMapping & {name?: string}} */ (
      map.findEntry(...own.place(offset))
    );
    const origin = sources.get(entry.originalSource)?.origin(entry.originalLine, entry.originalColumn);
    return origin && { ...origin, name: entry.name };
  };
};
