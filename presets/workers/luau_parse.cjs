// Parses Luau. Its own compiler says what is valid but gives no tree, and luau-parser is lax.
"use strict";

/** @param {string} source One character for each byte. @returns {Promise<any>} */
exports.parseLuau = async (source) => {
  const tree = require("luau-parser").parse(source);
  const { LuauState } = await import("luau-web");
  // A state keeps all that it has compiled. None of it is called.
  const state = await LuauState.createAsync();
  try {
    state.loadstring(source, "input", true);
  } finally {
    state.destroy();
  }
  return tree;
};
