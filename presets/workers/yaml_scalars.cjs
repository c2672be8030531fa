// What a plain scalar without a tag stands for. Readers follow YAML 1.2's core schema or YAML 1.1,
// mostly whatever the file says, so two spellings are the same only if they are so in both.
"use strict";
const { Schema } = require("yaml");

/** @typedef {import("yaml").ScalarTag} ScalarTag */

const SCHEMAS = ["core", "yaml-1.1"].map(
  (schema) =>
    /** @type {ScalarTag[]} */ (new Schema({ schema }).tags.filter((tag) => tag.default && tag.test)),
);
// YAML 1.1's key of a default value, which the library does not know.
const DEFAULT_KEY = "=";

/** @param {ScalarTag} tag @param {string} text @returns {string} */
function valueOf(tag, text) {
  // A Date would keep neither the offset nor more than milliseconds.
  if (!/:(null|bool|int|float)$/.test(tag.tag)) return text;
  try {
    const resolved = /** @type {any} */ (tag.resolve(text, () => {}, { intAsBigInt: true }));
    const value = resolved !== null && typeof resolved === "object" ? resolved.value : resolved;
    // The patterns of YAML 1.1 also take texts without a digit, such as `.` and `0x_`.
    if (Number.isNaN(value) && !/nan/i.test(text)) return text;
    return Object.is(value, -0) ? "-0" : String(value);
  } catch {
    return text;
  }
}

/**
 * @param {string} text
 * @returns {string[] | undefined} Its type and value in each schema, unless it is a string in both.
 */
exports.readingsOf = (text) => {
  const readings = SCHEMAS.map((tags) => {
    const tag = tags.find(({ test }) => test?.test(text));
    return tag ? `${tag.tag} ${valueOf(tag, text)}` : `string ${text}`;
  });
  const isString = readings.every((reading) => reading.startsWith("string "));
  return isString && text !== DEFAULT_KEY ? undefined : readings;
};
