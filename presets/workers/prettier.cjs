// Formats with the prettier package that an executable belongs to.
//   prettier.cjs EXE [FILE-NAME [OPTION...]]  serves requests, which may bring those words too
//   prettier.cjs EXE FILE-NAME --parse-only   parses standard input
//   prettier.cjs EXE --list-files             prints what the package consists of
"use strict";
const fs = require("node:fs");
const path = require("node:path");
const { serve } = require("./protocol.cjs");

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
 * Reads the formatting options among the command line's. For any other it throws, and fuzzd then
 * uses the command line itself.
 * @param {string[]} args
 * @param {{name: string, type: string, array?: boolean}[]} known
 * @returns {Record<string, unknown>}
 */
function readOptions(args, known) {
  /** @type {Record<string, unknown>} */
  const options = {};
  for (let arg; (arg = args.shift()) !== undefined; ) {
    const [, negated, flag = "", given] = /^--(no-)?([a-z-]+)(?:=(.*))?$/s.exec(arg) ?? [];
    const name = flag.replace(/-(.)/g, (_, letter) => letter.toUpperCase());
    const option = known.find((entry) => entry.name === name && !entry.array);
    if (!option) throw new Error(`the worker does not know the option ${arg}`);
    if (option.type === "boolean") {
      options[name] = !negated && given !== "false";
    } else {
      const value = given ?? args.shift();
      options[name] = option.type === "int" ? Number(value) : value;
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
  if (args[0] === "--parse-only") {
    await prettier.__debug.parse(fs.readFileSync(0, "utf8"), { filepath });
    return;
  }
  const known = (await prettier.getSupportInfo()).options;
  let options = {};
  const configure = (/** @type {string[]} */ [name, ...words]) => {
    options = { ...readOptions(words, known), filepath: name };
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
