// The worker's side of the protocol in docs/workers.md.
"use strict";

/** @typedef {{status: "ok" | "error" | "crash", text: string}} Reply */

/** @param {string} word @param {string} text */
function send(word, text) {
  process.stdout.write(`${word} ${Buffer.byteLength(text)}\n${text}`);
}

/** @param {(args: string[]) => void} configure @param {Buffer} body @returns {Reply} */
function takeArguments(configure, body) {
  try {
    configure(body.toString().split("\0").slice(0, -1));
    return { status: "ok", text: "" };
  } catch (error) {
    return { status: "error", text: /** @type {Error} */ (error).message };
  }
}

/**
 * @param {(text: string, bytes: Buffer) => Reply | Promise<Reply>} answer
 * @param {(args: string[]) => void} configure Throws, and changes nothing, if it refuses them.
 */
exports.serve = async (answer, configure = () => {}) => {
  send("ready", "");
  let held = Buffer.alloc(0);
  for await (const piece of process.stdin) {
    held = Buffer.concat([held, piece]);
    const start = held.indexOf("\n") + 1;
    const [word, length] = held.toString("latin1", 0, start).split(" ");
    const end = start + Number(length);
    if (start === 0 || held.length < end) continue;
    const bytes = held.subarray(start, end);
    const { status, text } =
      word === "args" ? takeArguments(configure, bytes) : await answer(bytes.toString(), bytes);
    held = held.subarray(end);
    send(status, text);
  }
};
