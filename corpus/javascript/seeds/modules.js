import "./setup.js";
import main from './main.js'
import * as util from "./util.js";
import {} from "./empty.js";
import base, { one, two as second, } from "./numbers.js";
import other, * as all from "./all.js";
import {
  default as thing
} from "./thing.js";
import { createReader, createWriter, createTransformer } from "./lib/streams.js";
import { alpha,
         beta }
  from "./greek.js";

export const version = 1, stable = true;
export function run() {}
export class Task {}
export {};
export { one, second as two };
export {
  alpha as first,
  beta,
} from "./greek.js";
export * from "./more.js";
export * as extra from "./extra.js";
export default (function () {
  return import("./lazy.js").then((m) => m.load(import.meta.url));
});
