// Formats with the prettier package that an executable belongs to.
//   prettier.cjs EXE [FILE-NAME [OPTION...]]             serves requests, which may bring those words too
//   prettier.cjs EXE FILE-NAME --parse-only [OPTION...]  parses standard input
//   prettier.cjs EXE --list-options [PLUGIN...]          prints the options that it has with them
//   prettier.cjs EXE --list-files                        prints what the package consists of
"use strict";
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { serve } = require("./protocol.cjs");

/** @typedef {{name: string, cliName?: string, type: string, array?: boolean}} Option */

const NOT_THE_BUILD = /^(\.|node_modules$|tests?$|docs$|website$|changelog|coverage$|dist$)|\.md$/;

/**
 * A checkout also holds reports and notes, which change without making another build.
 * @param {string} file @returns {boolean}
 */
function holdsCode(file) {
  return fs.lstatSync(file).isDirectory()
    ? fs.readdirSync(file).some((name) => holdsCode(path.join(file, name)))
    : /(\.([cm]?[jt]s|wasm|node)|\/package\.json)$/.test(file);
}

/** @param {string} exe @returns {string} */
function packageOf(exe) {
  const real = fs.realpathSync(exe);
  for (const folder of [path.dirname(real), path.dirname(path.dirname(real))]) {
    const manifest = path.join(folder, "package.json");
    if (!fs.existsSync(manifest)) continue;
    if (JSON.parse(fs.readFileSync(manifest, "utf8")).name === "prettier") return folder;
  }
  throw new Error(`${exe} is not part of a prettier package`);
}

/**
 * The names stay as they are given, so that prettier finds them as it does for its command line.
 * @param {string[]} args @returns {{plugins: string[], others: string[]}}
 */
function splitPlugins(args) {
  const plugins = [];
  const others = [];
  for (let at = 0; at < args.length; at++) {
    if (args[at].startsWith("--plugin=")) plugins.push(args[at].slice("--plugin=".length));
    else if (args[at] === "--plugin" && at + 1 < args.length) plugins.push(args[++at]);
    else others.push(args[at]);
  }
  return { plugins, others };
}

/**
 * Plugins load asynchronously, and `args` must be answered at once, so another process is asked.
 * @param {string} exe @param {string[]} plugins @returns {Option[]}
 */
function optionsWith(exe, plugins) {
  const words = [__filename, exe, "--list-options", ...plugins];
  return JSON.parse(execFileSync(process.execPath, words, { encoding: "utf8", stdio: "pipe" }));
}

/** @param {Option} option */
function flagOf({ name, cliName }) {
  return cliName ?? name.replace(/(?<=[a-z])(?=[A-Z])|\W/g, "-").toLowerCase();
}

/**
 * Reads the formatting options among the command line's. For any other it throws, and fuzzd then
 * uses the command line itself.
 * @param {string[]} args
 * @param {Option[]} known
 * @returns {Record<string, unknown>}
 */
function readOptions(args, known) {
  /** @type {Record<string, any>} */
  const options = {};
  for (let arg; (arg = args.shift()) !== undefined; ) {
    const [, negated, flag, given] = /^--(no-)?([\w-]+)(?:=(.*))?$/s.exec(arg) ?? [];
    const option = known.find((entry) => flagOf(entry) === flag && entry.name !== "plugins");
    if (!option) throw new Error(`the worker does not know the option ${arg}`);
    if (option.type === "boolean") {
      options[option.name] = !negated && given !== "false";
    } else {
      const word = given ?? args.shift();
      const value = option.type === "int" ? Number(word) : word;
      options[option.name] = option.array ? [...(options[option.name] ?? []), value] : value;
    }
  }
  return options;
}

async function main() {
  const [exe, filepath, ...args] = process.argv.slice(2);
  const folder = packageOf(exe);
  if (filepath === "--list-files") {
    for (const name of fs.readdirSync(folder).sort()) {
      if (!NOT_THE_BUILD.test(name) && holdsCode(path.join(folder, name))) console.log(path.join(folder, name));
    }
    return;
  }
  const prettier = require(folder);
  if (filepath === "--list-options") {
    console.log(JSON.stringify((await prettier.getSupportInfo({ plugins: args })).options));
    return;
  }
  if (args[0] === "--parse-only") {
    const { plugins } = splitPlugins(args);
    await prettier.__debug.parse(fs.readFileSync(0, "utf8"), { filepath, plugins });
    return;
  }
  /** By the plugins, as one text. @type {Record<string, Option[]>} */
  const known = { "[]": (await prettier.getSupportInfo()).options };
  let options = {};
  const configure = (/** @type {string[]} */ [name, ...words]) => {
    const { plugins, others } = splitPlugins(words);
    const offered = (known[JSON.stringify(plugins)] ??= optionsWith(exe, plugins));
    options = { ...readOptions(others, offered), plugins, filepath: name };
  };
  configure([filepath, ...args]);
  await serve(async (text) => {
    try {
      return { status: "ok", text: await prettier.format(text, options) };
    } catch (caught) {
      const error = /** @type {Error & {loc?: unknown}} */ (caught);
      return error.loc
        ? { status: "error", text: String(error) }
        : { status: "crash", text: String(error.stack) };
    }
  }, configure);
}

main().catch((error) => {
  console.error(error.message);
  process.exit(1);
});
