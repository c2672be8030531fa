// A target of four languages, swept on two builds, with findings in every state.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { after, before } from "node:test";
import { eventually, Project } from "./project.js";
import { Tab } from "./tab.js";

export const LANGUAGES = ["c", "cpp", "java", "json"];
export const NOTE = "Ärger im Büro";

const FILES = {
  "fuzzd.toml": `
daemon.windows = []
lane.endless.command = ["echo", "int a = {seed};"]

[target.poly]
languages = ${JSON.stringify(LANGUAGES)}
corpus = ["src"]
command = ["./poly"]
worker = ["{exe}", "--worker"]

[target.single]
languages = ["c"]
corpus = ["src/a.c"]
command = ["planted", "--bug=lose-else", "--bug=keep-tab"]
worker = ["{exe}", "--worker", "--bug=lose-else", "--bug=keep-tab"]
`,
  // C is the first language, and C++ the one that fails most.
  "src/a.c": "int pick(int n) {\n  if (n) { stop(); } else { n = 1; }\n  return n;\n}\n",
  "src/a.cpp": `\
int turn(int n, Node *p) {
  if (n) { n = 0; } else { n = p->size(); }
  while (n) n = n ? p[1] : 2;
  switch (n) { case 1: break; }
  return n;
}
`,
  "src/A.java": "class A {\n  int f(int n) { if (n > 0) g(); else n = 1; return n; }\n}\n",
  "src/a.json": '{"a": [1]}\n',
};

const OLD_BUGS = ["lose-else", "repeat-return", "settle-question", "reject-arrow", "swap-while"];

/**
 * Only the lane `runs` finds swap-while. Beside an endless lane, with no share of the time, its hits
 * wait to be shrunk for as long as the sweep lasts.
 */
async function leaveUnshrunk(project) {
  const flags = ["--lane=runs", "--lane=endless", "--shrink-percent=0", "--for=10h", "-j1"];
  const options = { ...project.options, stdio: "ignore" };
  const sweep = spawn("fuzzctl", ["run", "--target=poly", ...flags], options);
  const ended = once(sweep, "close");
  await eventually(async () => {
    const { lanes } = await project.get("/lanes?target=poly");
    const done = lanes.filter(({ name, progress }) => name === "runs" && progress === 1);
    assert.equal(done.length, LANGUAGES.length);
  }).finally(() => {
    sweep.kill();
    return ended;
  });
}

/** Leaves a server running, and returns the ids of the findings that it has triaged. */
async function sweepLanguages(project) {
  for (const [name, text] of Object.entries(FILES)) project.write(name, text);
  project.openGate();
  project.sweep("single", ["--lane=gaps", "--lane=whitespace", "-j1"], 1);
  project.plant("poly", ...OLD_BUGS, "lose-dangling");
  // Java comes later, so that its findings are replayed on this build and turn out to be old.
  project.sweep("poly", ["--lane=gaps", "-j1", "src/a.c", "src/a.cpp", "src/a.json"], 1);
  project.plant("poly", ...OLD_BUGS, "crash-subscript", "grow-case");
  project.sweep("poly", ["--lane=gaps", "-j1"], 1);
  await project.serve("--no-sweep");
  await leaveUnshrunk(project);

  const ids = async (query) => (await project.findings(`target=poly&${query}`)).map(({ id }) => id);
  const [root, merged] = await ids("oracle=comment-duplicated");
  const [ignored] = await ids("oracle=rejects-valid");
  const [known] = await ids("oracle=comment-lost&language=java&state=open");
  const [fixed] = await ids("state=fixed");
  await project.post(`/findings/${merged}/triage`, { note: NOTE, merge_into: root });
  await project.post(`/findings/${ignored}/triage`, { ignore: "by design" });
  project.fuzzctl(["baseline", "add", known, "--reason", "for now"]);
  return { root, merged, ignored, known, fixed };
}

/** Sets the project and a tab up around a file's tests. `triaged` is filled before the first. */
export function useLanguages() {
  const project = new Project();
  const tab = new Tab(project);
  const triaged = {};

  before(async () => {
    Object.assign(triaged, await sweepLanguages(project));
    await tab.open();
  });

  after(async () => {
    await tab.close();
    await project.remove();
  });

  return { project, tab, triaged };
}
