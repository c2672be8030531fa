import data from "./data.json" with { type: "json" };
import { type Reader, open } from "./streams";

const palette = { red: [255, 0, 0] } satisfies Palette;
const checked = (
  load() satisfies Source
) as Target;
const makeText = make<string>;
const Numbers = (Array<number>);
type First<T> = T extends [infer Head extends string, ...unknown[]] ? Head : 0;
function tuple<const T extends readonly unknown[]>(...items: T) {}

class Cell {
  value: number = 1_000;
  static has(other: object) { return #mark in other }
  #mark?: true;
}
cache ??= {} satisfies Cache;
