// What the page of a finding says as its formatter is mended, broken and removed.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { after, before, describe, it } from "node:test";
import { Project } from "./project.js";
import { button, card, figure, fits, giveToken, settles, shows, Tab } from "./tab.js";

const project = new Project();
const tab = new Tab(project);

const CONFIG = `
daemon.windows = []

[target.tidy]
languages = ["c"]
corpus = ["pick.c"]
command = ["./tidy"]

[target.long]
languages = ["c"]
corpus = ["long.c"]
command = ["./long"]
`;

// Each pass adds a line, but only to a long input.
const LONG = "#!/usr/bin/perl -0p\n$_ .= qq(\\n) if length > 700;\n";

/** Installs a build that loses a block comment after `return`, in the inputs that match. */
function install(inputs) {
  const bug = String.raw`s{return\s*/\*.*?\*/}{return }gs`;
  project.write("tidy", `#!/usr/bin/perl -0p\ns/ +$//mg;\n${bug} if /${inputs}/;\n`);
}

const replay = (page) => card(page, "Replay");
const says = (page, text) => replay(page).getByText(text).first().waitFor();

async function replayNow(page) {
  await button(page, "Replay now").click();
  await giveToken(page);
}

async function hasNoEqualPanes(page) {
  const texts = await replay(page).locator(".pane .code").allTextContents();
  assert.deepEqual(texts, [...new Set(texts)]);
}

describe("a replay", () => {
  let id;
  const visit = (use) => tab.visit(`/findings/${id}`, use, { refusal: [401, 409] });
  const state = async () => (await project.get(`/findings/${id}`)).state;

  before(async () => {
    project.write("fuzzd.toml", CONFIG);
    project.write("pick.c", "int pick(int number) {\n  return number;\n}\n");
    project.write("long.c", Array.from({ length: 150 }, (_, at) => `int v${at};\n`).join(""));
    project.write("long", LONG);
    project.sweep("long", ["--lane=corpus"], 1);
    install(".");
    project.sweep("tidy", ["--lane=gaps"], 1);
    await project.serve();
    [{ id }] = await project.findings("target=tidy");
    await tab.open();
  });

  after(async () => {
    await tab.close();
    await project.remove();
  });

  it("gives a long input a command that needs no files, and parts its outputs", async () => {
    const [finding] = await project.findings("target=long");
    assert.ok(finding.minimal.length > 600);
    const { output, second_output } = await project.get(`/repro?label=${finding.id}`);
    await tab.visit(`/findings/${finding.id}`, async (page) => {
      await button(page, "Copy command").click();
      await shows(page, "Copied");
      const script = await page.evaluate(() => navigator.clipboard.readText());
      assert.equal(await figure(page, "Without fuzzd").locator(".code").textContent(), script);
      const cwd = fs.mkdtempSync(path.join(project.folder, "empty-"));
      const { stdout } = spawnSync("sh", ["-c", script], { cwd, encoding: "utf8" });
      assert.equal(stdout, `${output}\n== second pass\n${second_output}`);
    });
  });

  it("runs the kept copy if the formatter is gone, and says so", async () => {
    project.erase("tidy");
    await visit(async (page) => {
      await shows(page, "Reproduces");
      await says(page, "this is the kept copy of its last swept build");
    });
  });

  it("says what to do if it cannot tell", async () => {
    project.write("tidy", "#!/usr/bin/perl -0p\ns/ +$//mg;\nkill 'SEGV', $$ if m{return\\s*/};\n");
    await visit(async (page) => {
      await shows(page, "Could not tell");
      await says(page, "It breaks crash");
      await says(page, "Mend that failure, and replay again.");
    });
  });

  it("shows the input that still fails after a partial fix", async () => {
    install("number");
    await visit(async (page) => {
      await says(page, "another of this bug's that still fails");
      await replay(page).locator(".pane", { hasText: /return\s*\/\*[^]*number/ }).first().waitFor();
      await hasNoEqualPanes(page);
      await fits(page, "partial-fix", "light");
      await replayNow(page);
      await shows(page, "Replayed.");
      await shows(page, "Reproduces");
      await hasNoEqualPanes(page);
      assert.equal(await state(), "open");
    });
  });

  it("runs a fixed build as soon as it is installed, and stores that", async () => {
    install("^never");
    await visit(async (page) => {
      await shows(page, "Does not reproduce");
      await says(page, "Replay now tries every hit");
      await hasNoEqualPanes(page);
      assert.equal(await state(), "open");
      await replayNow(page);
      await says(page, "All of its stored hits pass.");
      await shows(card(page, "History"), "fixed");
    });
  });

  it("runs a kept build of the user's choice", async () => {
    const { history } = await project.get(`/findings/${id}`);
    project.fuzzctl(["pins", "add", "--target", "tidy"]);
    await visit(async (page) => {
      await shows(page, "Does not reproduce");
      await page.getByLabel("Build").selectOption(history[0].pin);
      await shows(page, "Reproduces");
    });
  });

  it("works from a restored backup, and says what to do once the formatter is gone too", async () => {
    install(".");
    fs.mkdirSync(path.join(project.folder, "restored"));
    project.fuzzctl(["backup", "restored/fuzzd.sqlite"]);
    await project.stop();
    await project.serve("--no-sweep", "--state=restored");
    await visit(async (page) => {
      await shows(page, "Reproduces");
      project.erase("tidy");
      await replayNow(page);
      await says(page, "If the formatter is missing, install it");
      await page.reload();
      await shows(page, "Could not run");
      await settles(state, "fixed");
    });
  });
});
