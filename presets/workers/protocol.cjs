// The worker's side of the protocol in docs/workers.md.
"use strict";
const fs = require("node:fs");

/** @typedef {{status: "ok" | "error" | "crash", text: string}} Reply */

/** @param {string} word @param {string} text */
function send(word, text) {
  const frame = Buffer.from(`${word} ${Buffer.byteLength(text)}\n${text}`);
  for (let sent = 0; sent < frame.length; ) sent += fs.writeSync(1, frame, sent);
}

/** @returns {Generator<string>} */
function* requests() {
  const piece = Buffer.alloc(1 << 16);
  let held = Buffer.alloc(0);
  for (let got; (got = fs.readSync(0, piece)) > 0; ) {
    held = Buffer.concat([held, piece.subarray(0, got)]);
    const start = held.indexOf("\n") + 1;
    const end = start + Number(held.toString("latin1", "format ".length, start));
    if (start === 0 || held.length < end) continue;
    yield held.toString("utf8", start, end);
    held = held.subarray(end);
  }
}

/** @param {(text: string) => Reply | Promise<Reply>} answer */
exports.serve = async (answer) => {
  send("ready", "");
  for (const request of requests()) {
    const { status, text } = await answer(request);
    send(status, text);
  }
};
