/// <reference types="node" />
import "./setup";
import main, * as all from './main'
import type Config from "./config";
import type { Reader, Writer as Sink, } from "./streams";
import {
  open
} from "./files";
import {} from "./empty";
import type { ConnectionOptions, RetryOptions, TimeoutOptions } from "./options";
import legacy = require("./legacy");

export type { Reader };
export type {
  Entry as Row,
  Table } from "./table";
export { open, main as start };
export * from "./more";
export * as extra from "./extra";
export type Lazy = import("./lazy").Module;
export const lazy = import("./lazy"), here = import.meta.url;
export default interface Options {}
