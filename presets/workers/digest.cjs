// Serves as a parser that prints a tree.
"use strict";
const { createHash } = require("node:crypto");
const { serve } = require("./protocol.cjs");

/** @param {(text: string) => string} meaning Throws if the text is not valid. */
exports.serveMeaning = (meaning) =>
  serve((text) => {
    try {
      // UTF-8 would make all lone surrogates alike.
      const hash = createHash("sha1").update(meaning(text.replace(/^\uFEFF/, "")), "utf16le");
      return { status: "ok", text: hash.digest("hex") };
    } catch (error) {
      return { status: "error", text: String(error) };
    }
  });
