declare let a, b: T;
declare const answer = 42, label = "x";
declare function bare();
declare function pick<T>(a: T, ...b: T[]): asserts a;
declare abstract class Shape<T> extends Base implements I {
  private constructor();
  private hidden;
  static readonly zero = 0;
  get size(): number;
  set size(v);
  abstract area(): T
}
declare class Blank {}
declare interface Env {}
declare type Id = string;
declare const enum Level { Low = -1, 'High' = `h`.length }
declare namespace a.b.c {}
declare module Old.Style { var v }
declare module 'empty' {}
declare module "lib" {
  import x = require("x");
  import type { Y } from "y";
  const lib: { readonly tag: unique symbol };
  export = lib;
}
export declare function run(): void
export declare namespace inner { function f(); class C {} export {} }
export declare const token: unique symbol;
