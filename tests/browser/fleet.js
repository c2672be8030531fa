// A NATS broker on a free port of the loopback address, and workers of a project that use it.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { eventually } from "./project.js";

export class Fleet {
  stops = [];

  constructor(project) {
    this.project = project;
  }

  async start() {
    const store = path.join(this.project.folder, "broker");
    const args = ["--jetstream", "--addr", "127.0.0.1", "--port", "-1", "--store_dir", store];
    // Debian installs it in a folder that is only on root's PATH.
    const PATH = `${process.env.PATH}:/usr/sbin`;
    const { log } = await this.#spawn("nats-server", args, { PATH });
    const ready = /client connections on (127\.0\.0\.1:\d+)\n.*Server is ready/s;
    this.url = `nats://${await eventually(() => ready.exec(log())?.[1] ?? assert.fail(log()))}`;
  }

  /** Starts a worker of one thread, whose targets see these `variables`. */
  addWorker(name, variables = {}) {
    const state = path.join(this.project.folder, `worker-${this.stops.length}`);
    const args = ["worker", "--nats", this.url, "--name", name, "--state", state, "-j1"];
    return this.#spawn("fuzzctl", args, variables);
  }

  /** The broker is the last to go. */
  async stop() {
    for (const stop of this.stops.splice(0).reverse()) await stop();
  }

  async #spawn(program, args, variables) {
    const { cwd, env } = this.project.options;
    const stdio = ["ignore", "ignore", "pipe"];
    const child = spawn(program, args, { cwd, env: { ...env, ...variables }, stdio });
    await once(child, "spawn");
    let log = "";
    child.stderr.on("data", (text) => (log += text));
    const ended = once(child, "exit");
    const stop = (signal) => {
      child.kill(signal);
      return ended;
    };
    this.stops.push(stop);
    return { log: () => log, stop };
  }
}
