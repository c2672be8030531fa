// Runs python_tree.py in Pyodide, which is a recent CPython in WebAssembly.
"use strict";
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { loadPyodide, version } = require("pyodide");
const { serve } = require("./protocol.cjs");

// Python takes seconds to start here, and a snapshot of its memory loads several times as fast.
async function start() {
  const cache = process.env.XDG_CACHE_HOME || path.join(os.homedir(), ".cache");
  const snapshot = path.join(cache, "fuzzd", `pyodide-${version}.snapshot`);
  try {
    return await loadPyodide({ _loadSnapshot: fs.readFileSync(snapshot) });
  } catch {
    const python = await loadPyodide({ _makeSnapshot: true });
    python.runPython("import ast, hashlib, importlib.util, re, tokenize, typing, warnings");
    save(snapshot, python.makeMemorySnapshot());
    return python;
  }
}

/** @param {string} file @param {Uint8Array} content */
function save(file, content) {
  const draft = `${file}.${process.pid}`;
  try {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(draft, content);
    fs.renameSync(draft, file);
  } catch {
    fs.rm(draft, () => {}); // Without a cache, the next start is only slower.
  }
}

start().then((python) => {
  python.runPython(fs.readFileSync(path.join(__dirname, "python_tree.py"), "utf8"));
  python.runPython(`
def reply(source, target):
    word, body = answer(source.to_bytes(), target.to_py())
    return word + " " + body.decode()`);
  const reply = python.globals.get("reply");
  /** @type {string[]} */
  let target = [];
  serve(
    (_, bytes) => {
      const [, status, text] = reply(new Uint8Array(bytes), target).match(/^(\w+) (.*)/s);
      return { status, text };
    },
    (words) => (target = words),
  );
});
