import data from "./data.json" with { type: "json" };
import * as sheet from "./sheet.css" with {
  type: "css",
};
export { data as "odd name" };

const big = 1_000_000n;
const sets = /[\p{L}--[a-z]]/v;
const lazy = import("./more.json", { with: { type: "json" } });

class Tagged {
  static #mark;
  static has(value) { return #mark in value }
}

async function copy() {
  using source = open("in"), spare = (null);
  await using target =
    await create("out");
}
