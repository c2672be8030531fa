import type * as types from "./types";
import type {} from "./none";
import type { default as Main } from "./main";
import type Legacy = require("./legacy");
import type from "./named-type";
import def, { type One, type Two as Second, three } from "./mixed";
import Alias = types;
export import Deep = types.inner.Deep;
export { type One, type Second as Other, three };
export type {};
export type { default as Thing } from "./thing";
export abstract class Base {}
export const enum Mode { On }
export namespace tools { import Local = Deep.Local; export declare let a }
export interface Shape {}
type Whole = import("./a");
type Value = typeof import("./a").b.c;
let lazy: Promise<import("../../packages/internal/configuration/loader").Options>;
export default <Main>{};
