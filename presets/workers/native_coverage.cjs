// The coverage worker of an executable that LLVM or Go has instrumented. It runs that once for each
// input.
//   native_coverage.cjs stdout|file EXE [SOURCE-FOLDER...]     its `args` are a file's name and the arguments
"use strict";
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
delete process.env.FUZZD_COVERAGE; // That would be this process's own.
const { serve } = require("./protocol.cjs");
const { goCounters } = require("./go_counters.cjs");
const { llvmCounters } = require("./llvm_counters.cjs");

/**
 * @typedef {{file: string, name: string, lastLine: number, blocks: number[][]}} Routine
 * @typedef {{routines: Routine[], read: (mark: (routine: Routine, block: number) => void) => void}} Counters
 */

const OF_A_LIBRARY = /^\/(usr\/(include|lib)|rustc)\/|\/(\.cargo\/(registry|git)|\.rustup|include\/c\+\+)\//;

const [resultIn, exe, ...sourceFolders] = process.argv.slice(2);
const output = fs.mkdtempSync(path.resolve("counters-"));
const plainProfile = path.join(output, "%p.profraw");
const env = { ...process.env, GOCOVERDIR: output, LLVM_PROFILE_FILE: plainProfile };

/** @param {string[]} args @param {Buffer} input @returns {import("node:child_process").SpawnSyncReturns<Buffer>} */
function run(args, input) {
  for (const name of fs.readdirSync(output)) {
    if (!name.startsWith("covmeta.")) fs.rmSync(path.join(output, name));
  }
  return spawnSync(exe, args, { input, env, maxBuffer: Infinity });
}

/** @returns {Counters} */
function findCounters() {
  if (fs.readFileSync(exe).includes("__llvm_prf_cnts")) {
    // With %c the counters live in the file, and outlast a crash. That takes a switch of the build.
    env.LLVM_PROFILE_FILE = path.join(output, "%p%c.profraw");
    if (run(["--help"], Buffer.alloc(0)).stderr?.includes("LLVM Profile")) env.LLVM_PROFILE_FILE = plainProfile;
    return llvmCounters(exe, output);
  }
  run(["-h"], Buffer.alloc(0));
  if (fs.readdirSync(output).length > 0) return goCounters(output);
  throw new Error("it was built with neither LLVM's coverage nor Go's -cover");
}

/**
 * Go names a file by its import path, and a build may have been made elsewhere.
 * @param {string} file @returns {string | undefined}
 */
function findSource(file) {
  const parts = file.split("/");
  const ends = parts.map((_, i) => parts.slice(i).join("/"));
  const places = ends.flatMap((end) => sourceFolders.map((folder) => path.join(folder, end)));
  return [file, ...places].find((place) => path.isAbsolute(place) && fs.existsSync(place));
}

/** @param {string[]} symbols @returns {string[]} As they are, without binutils. */
function demangled(symbols) {
  const { stdout } = spawnSync("c++filt", ["--no-params", "--no-verbose"], { input: symbols.join("\n") });
  return stdout?.length ? stdout.toString().split("\n") : symbols;
}

/** @param {string[]} files @returns {number} The length of the folder that the absolute ones share. */
function sharedLength(files) {
  const sorted = files.filter(path.isAbsolute).sort();
  const [first = "", last = ""] = [sorted[0], sorted.at(-1)];
  let length = 0;
  while (length < first.length && first[length] === last[length]) ++length;
  return first.lastIndexOf("/", length) + 1;
}

/** @returns {import("./protocol.cjs").Counter & {collect: () => void}} */
function makeCounter() {
  const counters = findCounters();
  /** @type {Map<string, {routines: Routine[], count: number, ran: Set<number>}>} */
  const files = new Map();
  /** @type {Map<Routine, number>} */
  const firsts = new Map();
  const own = counters.routines.filter(({ file, blocks }) => blocks.length > 0 && !OF_A_LIBRARY.test(file));
  for (const routine of own.sort((a, b) => a.blocks[0][0] - b.blocks[0][0])) {
    const file = files.get(routine.file) ?? { routines: /** @type {Routine[]} */ ([]), count: 0, ran: new Set() };
    files.set(routine.file, file);
    firsts.set(routine, file.count);
    file.routines.push(routine);
    file.count += routine.blocks.length;
  }
  // Builds of two checkouts then have the same names.
  const shared = sharedLength([...files.keys()]);
  const nameOf = (/** @type {string} */ file) => (path.isAbsolute(file) ? file.slice(shared) : file);
  return {
    choose() {},
    collect: () => counters.read((routine, block) => files.get(routine.file)?.ran.add((firsts.get(routine) ?? 0) + block)),
    take() {
      const ran = Object.fromEntries(Array.from(files, ([file, one]) => [nameOf(file), [...one.ran]]));
      for (const file of files.values()) file.ran.clear();
      return ran;
    },
    describe(name) {
      const routines = Array.from(files).find(([file]) => nameOf(file) === name)?.[1].routines;
      if (!routines) throw new Error(`it has no code of ${name}`);
      const source = findSource(routines[0].file);
      const names = demangled(routines.map((routine) => routine.name));
      const functions = routines.map(({ lastLine, blocks }, i) => ({ name: names[i], last_line: lastLine, blocks }));
      return [{ path: source ?? name, text: source ? fs.readFileSync(source, "utf8") : "", functions }];
    },
  };
}

async function main() {
  const counter = makeCounter();
  let words = [""];
  await serve(
    (_, bytes) => {
      const [file, ...args] = words;
      if (args.some((word) => word.includes("{path}"))) fs.writeFileSync(file, bytes);
      const done = run(args.map((word) => word.replaceAll("{path}", file)), bytes);
      counter.collect();
      if (done.status === 0) return { status: "ok", text: String(resultIn === "file" ? fs.readFileSync(file) : done.stdout) };
      return { status: done.signal ? "crash" : "error", text: String(done.stderr) };
    },
    (given) => (words = given),
    counter,
  );
}

main().catch((error) => {
  console.error(`${exe}: ${error.message}`);
  process.exit(1);
});
