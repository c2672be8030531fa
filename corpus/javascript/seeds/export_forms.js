import first, {} from "./first.js";
import { same as same, default as other } from "./same.js";
import { from, as, type as of } from "./words.js";
import { "kebab-name" as kebab } from "./names.js";
import { aSingleSpecifierWithARatherLongName } from "../../shared/some/module.js";

export {} from "./none.js";
export { same as same, other as async };
export { a as "a b", "c d" as c, "e f" } from "./names.js";
export * as "all of it" from "./all.js";
export * as from from "./from.js";
export { default as Button } from "./button.js";
export var unset;
export let { x, y: [z] } = point, [w] = list;
export async function* stream() {}
export function* ids() {}
export default async function () {}
await import(`./locale/${lang}.js`);
new URL("./worker.js", import.meta.url);
