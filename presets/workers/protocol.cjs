// The worker's side of the protocol in docs/workers.md.
"use strict";

/** @typedef {{status: "ok" | "error" | "crash", text: string}} Reply */

/** @param {string} word @param {string} text */
function send(word, text) {
  process.stdout.write(`${word} ${Buffer.byteLength(text)}\n${text}`);
}

/** @param {(text: string, bytes: Buffer) => Reply | Promise<Reply>} answer */
exports.serve = async (answer) => {
  send("ready", "");
  let held = Buffer.alloc(0);
  for await (const piece of process.stdin) {
    held = Buffer.concat([held, piece]);
    const start = held.indexOf("\n") + 1;
    const end = start + Number(held.toString("latin1", "format ".length, start));
    if (start === 0 || held.length < end) continue;
    const bytes = held.subarray(start, end);
    const { status, text } = await answer(bytes.toString(), bytes);
    held = held.subarray(end);
    send(status, text);
  }
};
