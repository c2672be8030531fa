// Reads little-endian numbers and strings from a buffer, one after another.
"use strict";

exports.ByteReader = class {
  /** @param {Buffer} bytes */
  constructor(bytes, at = 0) {
    this.bytes = bytes;
    this.at = at;
  }

  /** @param {number} length @returns {Buffer} */
  take(length) {
    return this.bytes.subarray(this.at, (this.at += length));
  }

  /** @returns {number} */
  u32() {
    return this.bytes.readUInt32LE((this.at += 4) - 4);
  }

  /** @returns {number} Exact if it is small, whatever its sign. */
  i64() {
    return this.u32() + this.bytes.readInt32LE((this.at += 4) - 4) * 2 ** 32;
  }

  /** @returns {number} */
  leb128() {
    for (let value = 0, scale = 1; ; scale *= 128) {
      const byte = this.bytes.readUInt8(this.at++);
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
  }

  /** @returns {string} After its length. */
  text() {
    return this.take(this.leb128()).toString();
  }

  /** @template T @param {number} count @param {() => T} read @returns {T[]} */
  repeat(count, read) {
    return Array.from({ length: count }, read);
  }

  /** @param {number} multiple */
  align(multiple) {
    this.at = Math.ceil(this.at / multiple) * multiple;
  }
};
