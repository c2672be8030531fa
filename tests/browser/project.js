// A project in a scratch folder with swept targets, and a daemon that serves it.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

const BIN = path.resolve(
  process.env.FUZZD_BIN ?? fileURLToPath(new URL("../../build/bin", import.meta.url)),
);

// Milliseconds. No test measures time: this only turns a hang into a failure.
export const PATIENCE = 60_000;
export const TOKEN = "the-token-of-the-browser-tests";
export const MARKUP = "<script>alert(1)</script><img src=x onerror=alert(2)>";

// While a sweep blocks the event loop, fetch cannot see the daemon close an idle connection.
const NO_REUSE = { Connection: "close" };

const LANES = `corpus gaps runs pairs whitespace parens literals names optional width directives
  range options random matrix broken nesting size project guided`.split(/\s+/);

// The lines of a config that switch every other lane off.
export const onlyLanes = (...kept) =>
  LANES.filter((name) => !kept.includes(name))
    .map((name) => `lane.${name}.weight = 0`)
    .join("\n");

const CONFIG = `
${onlyLanes("corpus", "gaps", "runs", "pairs", "whitespace")}

[daemon]
windows = []
jobs = 1

[target.clang-format]
exe = "clang-format-14"
corpus = ["queue.c"]

[target.markup]
languages = ["c"]
corpus = ["page.c"]
command = ["./markup"]

[target.planted]
languages = ["c"]
corpus = ["pick.c"]
command = ["planted", "--bug=lose-else"]
worker = ["{exe}", "--worker", "--bug=lose-else"]
timeout = "5m"
`;

const FILES = {
  "fuzzd.toml": CONFIG,
  "page.c": `const char *page = "${MARKUP}";\n`,
  "pick.c": "int pick(int n) {\n  if (n) { stop(); } else { n = 1; }\n  return n;\n}\n",
  "queue.c": `\
enum order { FIRST, LAST };
void idle(void) {}
int take(struct queue *q, enum order order) {
  int sizes[] = {1, 2};
  switch (order) {
  case FIRST:
    return q->size > 0 ? q->items[0] : -1;
  }
  do {
    idle();
  } while (!q->size);
  return sizes[1];
}
`,
};

/** Retries the assertions in `check` until they hold. */
export async function eventually(check) {
  for (const deadline = Date.now() + PATIENCE; ; await sleep(25)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

export class Project {
  folder = fs.mkdtempSync(path.join(os.tmpdir(), "fuzzd-test-"));
  options = {
    cwd: this.folder,
    encoding: "utf8",
    env: {
      ...process.env,
      PATH: BIN + path.delimiter + process.env.PATH,
      FUZZD_TOKEN: TOKEN,
      LC_PLANTED_GATE: this.folder,
    },
  };

  /** clang-format and markup are swept at the start. planted waits for a request. */
  async start() {
    for (const [name, text] of Object.entries(FILES)) this.write(name, text);
    this.sweep("clang-format", ["--lane=gaps", "--lane=runs"], 1);
    // A bug, its fix, and its return.
    const faulty = `sed 's|${MARKUP}|&!|'`;
    for (const command of [faulty, "sed 's/ *$//'", faulty]) {
      this.write("markup", `#!/bin/sh\nexec ${command}\n`);
      this.sweep("markup", ["--lane=corpus"], command === faulty ? 1 : 0);
    }
    await this.serve();
  }

  async serve(...flags) {
    let log = "";
    this.daemon = spawn("fuzzd", ["--listen", "127.0.0.1:0", ...flags], this.options);
    this.daemon.stderr.on("data", (text) => (log += text));
    this.ended = once(this.daemon, "close");
    this.url = await eventually(() => /(http:\S+)\n/.exec(log)?.[1] ?? assert.fail(log));
  }

  async stop() {
    this.daemon?.kill();
    await this.ended;
  }

  async remove() {
    await this.stop();
    fs.rmSync(this.folder, { recursive: true });
  }

  write(name, text) {
    const file = path.join(this.folder, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text, { mode: 0o755 });
  }

  /** Installs a build of the formatter `name` that has these bugs of tests/planted. */
  plant(name, ...bugs) {
    const flags = bugs.map((bug) => `--bug=${bug}`).join(" ");
    this.write(name, `#!/bin/sh\nexec planted ${flags} "$@"\n`);
  }

  erase(name) {
    fs.rmSync(path.join(this.folder, name), { recursive: true });
  }

  fuzzctl(args, status = 0) {
    const done = spawnSync("fuzzctl", args, this.options);
    assert.equal(done.status, status, done.error ?? done.stderr);
  }

  sweep(target, flags, status) {
    this.fuzzctl(["run", "--target", target, ...flags], status);
  }

  /** Until this is called, a sweep of planted waits at its first probe. */
  openGate() {
    this.write("open", "");
  }

  async get(route) {
    const reply = await fetch(this.url + route, { headers: NO_REUSE });
    assert.equal(reply.status, 200, route);
    return reply.json();
  }

  async post(route, change = {}) {
    const headers = { ...NO_REUSE, Authorization: `Bearer ${TOKEN}` };
    const body = JSON.stringify(change);
    const reply = await fetch(this.url + route, { method: "POST", headers, body });
    assert.ok(reply.ok, await reply.text());
  }

  async findings(query) {
    return (await this.get(`/findings?shrunk=true&limit=50&${query}`)).findings;
  }
}
