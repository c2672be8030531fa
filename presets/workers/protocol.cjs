// The worker's side of the protocols in docs/formatters.md. Require it before the
// formatter, as V8 counts blocks only in code that it compiles afterwards.
"use strict";

/**
 * @typedef {{status: "ok" | "error" | "crash", text: string}} Reply
 * @typedef {{path: string, text: string, functions: {name: string, last_line?: number, blocks: number[][]}[]}} SourceBlocks
 * @typedef {object} Counter
 * @property {(files: string[]) => void} choose
 * @property {() => Record<string, number[]>} take
 * @property {(file: string) => SourceBlocks[]} describe
 */

const ownCounter = process.env.FUZZD_COVERAGE === "1" ? require("./v8_coverage.cjs").startCounting() : undefined;

/** @param {string} word @param {string} text */
function send(word, text) {
  process.stdout.write(`${word} ${Buffer.byteLength(text)}\n${text}`);
}

/** @param {() => unknown} step @returns {Reply} */
function attempt(step) {
  try {
    return { status: "ok", text: JSON.stringify(step()) ?? "" };
  } catch (error) {
    return { status: "error", text: /** @type {Error} */ (error).message };
  }
}

/**
 * @param {(text: string, bytes: Buffer) => Reply | Promise<Reply>} answer
 * @param {(args: string[]) => void} configure Throws, and changes nothing, if it refuses them.
 * @param {Counter | undefined} counter For a formatter that does not run in this process.
 */
exports.serve = async (answer, configure = () => {}, counter = ownCounter) => {
  const wordsIn = (/** @type {Buffer} */ body) => body.toString().split("\0").slice(0, -1);
  /** @type {Record<string, (body: Buffer) => unknown>} */
  const others = {
    args: (body) => void configure(wordsIn(body)),
    files: (body) => counter?.choose(wordsIn(body)),
    cover: () => counter?.take(),
    blocks: (body) => counter?.describe(body.toString()),
  };
  send("ready", counter ? "coverage" : "");
  let held = Buffer.alloc(0);
  for await (const piece of process.stdin) {
    held = Buffer.concat([held, piece]);
    const start = held.indexOf("\n") + 1;
    const [word, length] = held.toString("latin1", 0, start).split(" ");
    const end = start + Number(length);
    if (start === 0 || held.length < end) continue;
    const bytes = held.subarray(start, end);
    const { status, text } =
      word in others ? attempt(() => others[word](bytes)) : await answer(bytes.toString(), bytes);
    held = held.subarray(end);
    send(status, text);
  }
};
