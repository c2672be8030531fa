// Says which dialects of Lua a target takes.
"use strict";

/** The values of stylua's --syntax. @type {Record<string, string>} */
const NAMES = {
  lua51: "5.1",
  lua52: "5.2",
  lua53: "5.3",
  lua54: "5.4",
  cfxlua: "5.4",
  luajit: "LuaJIT",
  luau: "Luau",
};
// In the order of trying, which has the one for most programs first.
const ALL = ["5.4", "5.3", "5.2", "LuaJIT", "5.1", "Luau"];

/**
 * One sample is enough to show that a dialect is known, so that refusing another is a finding.
 * @param {string} samples The ids of the profile's samples that the target formats, as
 * `NAME-CONSTRUCT,...`.
 * @param {string[]} command The target's command line.
 */
exports.dialectsOf = (samples, command) => {
  const asked = [...command.join(" ").matchAll(/ --syntax[= ](\w+)/g)].at(-1)?.[1].toLowerCase();
  if (asked && NAMES[asked]) return [NAMES[asked]];
  const known = samples.split(",").map((id) => NAMES[id.split("-")[0]]);
  // A target that formats not even plain Lua has told nothing.
  const dialects = known.includes("5.1") ? ALL.filter((dialect) => known.includes(dialect)) : ALL;
  const newest = dialects.find((dialect) => dialect.startsWith("5."));
  // Only 5.1 has programs that are worth keeping and that a later version refuses.
  return dialects.filter((dialect) => dialect === newest || !/^5\.[23]/.test(dialect));
};
