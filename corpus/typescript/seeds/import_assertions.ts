import data from "./data.json" assert { type: "json" };
import * as sheet from "./sheet.css" assert {
  type: 'css',
};
import "./side.js" assert {};
import type { Options } from "lib" assert { "resolution-mode": "require" };
const more = import("./more.json", { assert: { type: "json" } });
export { data, sheet };
