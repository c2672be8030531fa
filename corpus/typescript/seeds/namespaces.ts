namespace Nothing {}
namespace app.models.core
{
  export const version = 1;
  export namespace inner { export type Id = string }
}
import Core = app.models.core;

declare module "plugin" {
  export function install(host: Host): void;
  export default install;
}
declare module "*.css";
declare global {
  interface Window { debug?: boolean }
}
declare namespace lib { let count: number; }
declare const VERSION: string, BUILD: number;
declare var marker: unique symbol;
declare function measure(text: string,
  font?: Font): number
declare class Native { constructor(size: number); static open(): Native }
