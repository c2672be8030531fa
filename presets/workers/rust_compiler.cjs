// Finds rustc and the target's edition, and has rustc parse.
"use strict";

const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { make, read, field, nameOf } = require("./rust_dump.cjs");

/** @typedef {import("./rust_dump.cjs").Node} Node */
/** @typedef {{rustc: string, edition: string}} Compiler */

const OPTIONS = {
  env: { ...process.env, RUSTC_BOOTSTRAP: "1", RUSTC_ICE: "0" },
  encoding: /** @type {const} */ ("utf8"),
  maxBuffer: 400 << 20,
};

/** The newer of the rustc on PATH and the one beside the target. @param {string} target */
function findRustc(target) {
  const beside = target.includes("/") ? [path.join(path.dirname(target), "rustc")] : [];
  const found = [...beside, "rustc"].flatMap((command) => {
    const version = /^rustc (\S+)/.exec(spawnSync(command, ["-V"], OPTIONS).stdout ?? "");
    return version ? [{ command, version: version[1] }] : [];
  });
  found.sort((a, b) => b.version.localeCompare(a.version, "en", { numeric: true }));
  if (found.length === 0) return undefined;
  // rustup's proxy would double the cost of a small input.
  const { command } = found[0];
  const root = spawnSync(command, ["--print=sysroot"], OPTIONS).stdout.trim();
  const direct = path.join(root, "bin", "rustc");
  return spawnSync(direct, ["-V"], OPTIONS).status === 0 ? direct : command;
}

/** @param {string[]} words @param {string} option @returns {string[]} */
function valuesOf(words, option) {
  return words.flatMap((word, i) => {
    if (word.startsWith(`${option}=`)) return [word.slice(option.length + 1)];
    return word === option ? words.slice(i + 1, i + 2) : [];
  });
}

/** @param {string} place A config file of rustfmt, or its folder. */
function configAt(place) {
  const files = [place, path.join(place, ".rustfmt.toml"), path.join(place, "rustfmt.toml")];
  const file = files.find((name) => fs.existsSync(name) && fs.statSync(name).isFile());
  return file ? fs.readFileSync(file, "utf8") : "";
}

/** The editions to try, in order. @param {string[]} words The target's command line. */
function editionsOf(words) {
  const settings = [
    ...valuesOf(words, "--config-path").flatMap((place) => configAt(place).split("\n")),
    ...valuesOf(words, "--edition").map((edition) => `edition=${edition}`),
    ...valuesOf(words, "--config").flatMap((list) => list.split(",")),
  ];
  const named = settings.flatMap((line) => /^\s*edition\s*=\s*["']?(\d+)/.exec(line)?.[1] ?? []);
  if (named.length > 0) return named.slice(-1);
  return path.basename(words[0] ?? "") === "rustfmt" ? ["2015"] : ["2021", "2024", "2018", "2015"];
}

/**
 * After an error that it can recover from, rustc still prints a tree.
 * @param {Compiler} compiler @param {string | Buffer} input
 * @returns {{tree?: Node, errors: string}}
 */
function parse({ rustc, edition }, input) {
  const flags = [
    `--edition=${edition}`,
    "-Zunpretty=ast-tree",
    "--error-format=short",
    "-Awarnings",
  ];
  const done = spawnSync(rustc, [...flags, "-"], { ...OPTIONS, input });
  const errors =
    done.status === 0 ? "" : done.stderr || `rustc failed: ${done.error ?? done.signal}`;
  return { tree: done.stdout?.trimEnd().endsWith("\n}") ? read(done.stdout) : undefined, errors };
}

/**
 * Parses function bodies in one run, each as if it were alone. Their brackets must be balanced.
 * @param {Compiler} compiler @param {string[]} bodies
 * @returns {Map<string, Node>} The block of each that is valid.
 */
function parseBodies(compiler, bodies) {
  if (bodies.length === 0) return new Map();
  const { tree, errors } = parse(
    compiler,
    bodies.map((body, i) => `fn f${i}(){${body}}\n`).join(""),
  );
  const bodyOnLine = bodies.flatMap((body) => body.split("\n").map(() => body));
  const places = [...errors.matchAll(/^<anon>:(\d+):\d+: error/gm)];
  const refused = new Set(places.map((place) => bodyOnLine[Number(place[1]) - 1]));
  const functions = new Map(
    field(tree ?? make(""), "items").children.map((item) => {
      const declared = field(item, "kind").children[0];
      const name = nameOf(field(declared, "ident")) || nameOf(field(item, "ident"));
      return [name, field(declared, "body").children[0]];
    }),
  );
  const blocks = new Map();
  /** @type {string[]} */
  const unreached = [];
  bodies.forEach((body, i) => {
    if (refused.has(body)) return;
    const block = functions.get(`f${i}`);
    if (block && (!errors || places.length > 0)) blocks.set(body, block);
    else unreached.push(body);
  });
  if (bodies.length === 1) return blocks;
  const half = unreached.length < bodies.length ? 0 : bodies.length >> 1;
  const retried = [unreached.slice(0, half), unreached.slice(half)];
  return new Map([...blocks, ...retried.flatMap((part) => [...parseBodies(compiler, part)])]);
}

module.exports = { findRustc, editionsOf, parse, parseBodies };
