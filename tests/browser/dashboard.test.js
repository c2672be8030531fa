// The dashboard in headless Chromium, on a real daemon and the findings of real sweeps.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { after, before, describe, it } from "node:test";
import { MARKUP, Project, TOKEN } from "./project.js";
import {
  button, card, figure, fits, giveToken, hasFocus, reads, settles, shows, Tab, tabTo,
} from "./tab.js";

const project = new Project();
const tab = new Tab(project);

const visit = tab.visit.bind(tab);
const ids = (findings) => findings.map(({ id }) => id);
const lines = (text) => text.replace(/\n$/, "").split("\n");

/** The page lists what the API does for this query, which must be something. */
async function lists(page, query) {
  const findings = await project.findings(query);
  assert.ok(findings.length > 0, query);
  await reads(page.locator(".findings .facts code"), ids(findings));
  return findings;
}

async function unstableFinding() {
  return (await project.findings("target=clang-format&oracle=non-idempotent"))[0];
}

// After `return`, it loses a block comment and doubles a line comment.
const TWO_BUGS = {
  two: String.raw`#!/usr/bin/perl -0p
s{return\s*/\*.*?\*/}{return }gs;
s{return\s*(//.*\n)\s*+(?!//)}{return $1$1}g;
`,
  "two.toml": '[target.two]\nlanguages = ["c"]\ncorpus = ["pick.c"]\ncommand = ["./two"]\n',
};

// It crashes on twelve open parentheses, on a line of 30,000 bytes, and on the byte 0xFF.
// It rejects every other program of its own lane.
const FRAIL = {
  frail: `#!/usr/bin/perl
$_ = do { local $/; <STDIN> };
kill "SEGV", $$ if /\\({12}|^.{30000}|\\xff/m;
exit 1 if /= \\d*[13579];/;
print;
`,
  "profile.toml": 'extends = "c"\nname = "toy"\ngrammar_symbol = "tree_sitter_c"\n',
  "generators.toml": `
nesting.parens = { in = "int a = @@;", wrap = "(@@)", core = "1" }
size.wide-list = { in = "int a[] = {@@};", repeat = "1, " }
`,
  "frail.toml": `
[target.frail]
languages = ["profile.toml"]
corpus = ["tiny.c"]
command = ["./frail"]
stages.parse = ["cat"]

[lane.own]
command = ["echo", "int a = {seed};"]
`,
  "tiny.c": "int a;\n",
};

/** Sweeps one lane of that target, and returns the finding whose label has `kind`. */
async function frailFinding(lane, kind) {
  project.sweep("frail", ["--config=frail.toml", "-j1", `--lane=${lane}`], 1);
  const findings = await project.findings(`target=frail&lane=${lane}`);
  return findings.find(({ label }) => label.includes(kind)) ?? assert.fail(kind);
}

/** Whether a plot has pixels of this colour of the theme. */
function isPainted(scope, variable) {
  return scope.locator("canvas").evaluate((canvas, name) => {
    const wanted = parseInt(getComputedStyle(canvas).getPropertyValue(name).slice(1), 16);
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const pixels = new DataView(data.buffer);
    return data.some((_, at) => at % 4 === 0 && pixels.getUint32(at) >>> 8 === wanted);
  }, variable);
}

describe("the dashboard", () => {
  before(async () => {
    await project.start();
    await tab.open();
  });

  after(async () => {
    await tab.close();
    await project.remove();
  });

  it("gives an overview of what is new, the lanes and the charts", () =>
    visit("/", async (page) => {
      const { targets } = await project.get("/status");
      const open = String(targets.reduce((sum, { findings }) => sum + findings, 0));
      await shows(page.locator(".totals .card", { hasText: "Open findings" }), open);
      await shows(figure(page, "Open findings"), open);
      await figure(page, "Probes per second").locator("canvas").waitFor();
      await shows(card(page, "clang-format").getByRole("row", { name: /^gaps/ }), "100%");

      const findings = await project.findings("target=clang-format");
      await page.getByRole("link", { name: `${findings.length} new findings` }).click();
      await lists(page, "target=clang-format");
    }));

  it("runs and stops a target, and follows its sweep", () =>
    visit("/", async (page) => {
      const planted = card(page, "planted");
      await shows(planted, "0 open findings");
      await button(page, "Run planted").click();
      await giveToken(page, TOKEN);
      await shows(planted, "sweeping");
      await button(page, "Stop planted").click();
      await shows(planted, "stopped");
      await button(page, "Run planted").click();
      await shows(planted, "sweeping");

      project.openGate();
      await shows(page.getByRole("list", { name: "New findings of planted" }), "comment-lost");
      await shows(planted.getByRole("row", { name: /^gaps/ }), "100%");
      await shows(planted, "complete");
    }, { refusal: 401 }));

  it("keeps filters, search and sort in the URL", () =>
    visit("/findings", async (page) => {
      const all = await lists(page, "");
      await page.getByLabel("Target", { exact: true }).selectOption("clang-format");
      await page.getByLabel("Oracle", { exact: true }).selectOption("non-idempotent");
      await page.getByLabel("Sort").selectOption("Smallest");
      const query = "target=clang-format&oracle=non-idempotent&sort=size";
      const some = await lists(page, query);
      assert.ok(some.length > 1 && some.length < all.length);

      const { id } = some.at(-1);
      await page.getByRole("searchbox").fill(id);
      await page.waitForURL(`${project.url}/#/findings?${query}&q=${id}`);
      await page.reload();
      await lists(page, `q=${id}`);
      assert.equal(await page.getByRole("searchbox").inputValue(), id);
      assert.equal(await page.getByLabel("Oracle", { exact: true }).inputValue(), "non-idempotent");

      await page.goBack();
      await lists(page, query);
      await page.getByLabel("State", { exact: true }).selectOption("fixed");
      await shows(page, "No findings match");
      await page.getByRole("link", { name: "Clear filters" }).click();
      await lists(page, "");
    }));

  it("shows a finding's input, both passes and their diff, and copies them", async () => {
    const { id, minimal } = await unstableFinding();
    const repro = await project.get(`/repro?label=${id}`);
    await visit(`/findings/${id}`, async (page) => {
      await reads(figure(page, "Shrunk input").locator(".line"), lines(minimal));
      await figure(page, "Shrunk input").locator(".hljs-comment").first().waitFor();
      await shows(page, "Reproduces");
      const passes = [repro.contrast.before_name, repro.contrast.after_name];
      const [first, second] = passes.map((name) => figure(page, name));
      await reads(first.locator("[data-number]"), lines(repro.output));
      await reads(second.locator("[data-number]"), lines(repro.second_output));
      assert.equal((await first.boundingBox()).y, (await second.boundingBox()).y);
      assert.ok((await first.locator(".space").count()) > 0);
      assert.ok((await page.locator(".pair mark").count()) > 0);
      const changes = lines(repro.diff).filter((line) => /^[-+]/.test(line));
      await reads(figure(page, "Diff").locator(".removed, .added"), changes);

      const copies = { input: minimal, command: repro.script, report: repro.report };
      for (const [what, text] of Object.entries(copies)) {
        await button(page, `Copy ${what}`).click();
        await settles(() => page.evaluate(() => navigator.clipboard.readText()), text);
      }
    });
  });

  it("links a finding's context to a list that has the finding", async () => {
    const findings = await project.findings("target=clang-format");
    await visit("/findings", async (page) => {
      // Shrinking has moved this one's gap out of a function, where its hits are.
      const { id, context } = findings.find((one) => one.context.endsWith("{ _ }"));
      await page.locator(`a[href$="${id}"]`).click();
      const detail = card(page, "Details").locator("dd", { has: page.getByText(context, { exact: true }) });
      await detail.getByRole("link").click();
      await shows(page.getByRole("list", { name: "Findings" }), id);
    });
  });

  it("shows a finding's history across pins", async () => {
    const [{ id }] = await project.findings("target=markup");
    const { history } = await project.get(`/findings/${id}`);
    await visit(`/findings/${id}`, async (page) => {
      await reads(card(page, "History").locator(".badge"), ["open", "fixed", "reopened"]);
      const pins = history.map(({ pin }) => pin.slice(0, 12));
      await reads(card(page, "History").locator("code"), pins);
    });
  });

  it("keeps markup as text", () =>
    visit("/findings?target=markup", async (page) => {
      const holdsText = async (scope) => {
        await scope.getByText(MARKUP).first().waitFor();
        assert.equal(await page.locator("main script, main img").count(), 0);
      };
      await page.locator(".excerpt .hljs-string").first().waitFor();
      await holdsText(page.locator(".excerpt"));
      await page.locator(".findings a").first().click();
      for (const name of ["Shrunk input", "Diff", "Without fuzzd"]) {
        await holdsText(figure(page, name));
      }
      await holdsText(page.locator(".pair"));
      await page.goto(`${project.url}/#/findings?context=${encodeURIComponent(MARKUP)}`);
      await holdsText(page.locator(".chip"));
    }));

  it("triages a finding, but only with the token", async () => {
    const [{ id }, other] = await project.findings("target=clang-format");
    const stored = () => project.get(`/findings/${id}`);
    await visit(`/findings/${id}`, async (page) => {
      const triage = card(page, "Triage");
      await triage.getByLabel("Note").fill(MARKUP);
      await button(triage, "Save note").click();
      await giveToken(page, "a guess");
      await shows(page, "The daemon refused that token.");
      await page.keyboard.press("Escape");
      await shows(triage, "This needs the token.");
      assert.equal((await stored()).note, "");
      await button(triage, "Save note").click();
      await giveToken(page, TOKEN);
      await shows(triage, "Note saved.");
      assert.equal((await stored()).note, MARKUP);

      await triage.getByLabel("Reason to ignore").fill(MARKUP);
      await button(triage, "Ignore").click();
      await shows(page, `Ignored: ${MARKUP}`);
      assert.equal((await stored()).state, "ignored");
      await button(triage, "Stop ignoring").click();
      await shows(triage, "No longer ignored.");
      assert.equal((await stored()).state, "open");

      await triage.getByLabel("Merge into").fill(other.id);
      await button(triage, "Merge").click();
      await shows(triage, "Merged.");
      assert.equal((await stored()).merged_into, other.id);
      await button(triage, `Split from ${other.id}`).click();
      await shows(triage, "Split.");
      assert.equal((await stored()).merged_into, null);

      await button(page, "Replay now").click();
      await shows(page, "Replayed.");
    }, { refusal: 401 });
  });

  it("loses no note to a save", async () => {
    const [parent, child] = ids(await project.findings("target=clang-format"));
    const triage = (id, change) => project.post(`/findings/${id}/triage`, change);
    const noteOf = async (id) => (await project.get(`/findings/${id}`)).note;
    await triage(parent, { note: "of the parent" });
    await triage(child, { note: "", merge_into: parent });
    await visit(`/findings/${child}`, async (page) => {
      const form = card(page, "Triage");
      const note = form.getByLabel("Note");
      await note.fill("of the child");
      await button(form, "Save note").click();
      await giveToken(page, TOKEN);
      await shows(form, "Note saved.");
      assert.equal(await noteOf(parent), "of the parent");
      assert.equal(await noteOf(child), "of the child");

      await note.fill("mine");
      await triage(child, { note: "newer" });
      // The reply to this brings the newer note, which must not count as read.
      await button(form, `Split from ${parent}`).click();
      await shows(form, "Split.");
      await button(form, "Save note").click();
      await shows(form, "Not saved, as the note has changed. Save again to replace it.");
      assert.equal(await form.getByLabel("Saved in the meantime").inputValue(), "newer");
      assert.deepEqual([await note.inputValue(), await noteOf(child)], ["mine", "newer"]);
      await button(form, "Save note").click();
      await shows(form, "Note saved.");
      assert.equal(await noteOf(child), "mine");
    }, { refusal: [401, 409] });
    for (const id of [parent, child]) await triage(id, { note: "" });
  });

  it("says so when there is no such finding", () =>
    visit("/findings/ffffffffffff", (page) => shows(page, "No such finding"), { refusal: 404 }));

  it("maps coverage, and links a failing cell to its findings", () =>
    visit("/coverage?target=clang-format", async (page) => {
      const contexts = async (query) => {
        const map = await project.get(`/coverage?target=clang-format&limit=50&${query}`);
        await reads(page.locator("tbody th"), map.contexts.map(({ context }) => context));
        return map;
      };
      const all = await contexts("");
      await button(page, "Next").click();
      await contexts("offset=50");
      await page.getByLabel("Only failing").check();
      const failing = await contexts("failing=true");
      assert.ok(failing.total < all.total);

      const [{ context, cells }] = failing.contexts;
      const kind = failing.kinds.find((one) => cells[one] === "failing");
      await page.getByRole("link", { name: `: ${kind} in ${context}` }).first().click();
      await lists(page, new URLSearchParams({ target: "clang-format", context, kind }));
    }));

  it("works by keyboard", () =>
    visit("/", async (page) => {
      const { id } = await unstableFinding();
      await tabTo(page.getByRole("link", { name: "Coverage" }));
      await page.keyboard.press("Enter");
      const row = (number) => page.locator("tbody tr").nth(number);
      await tabTo(row(0).locator("a").first());
      await page.keyboard.press("ArrowRight");
      await hasFocus(row(0).locator("a").nth(1));
      await page.keyboard.press("ArrowDown");
      await row(1).locator("a:focus").waitFor();
      await page.keyboard.press("Enter");
      await shows(page.locator("h1"), "Findings");

      await tabTo(page.getByRole("link", { name: "Clear filters" }));
      await page.keyboard.press("Enter");
      await lists(page, "");
      await page.keyboard.press("/");
      await hasFocus(page.getByRole("searchbox"));
      await page.keyboard.type(id);
      await lists(page, `q=${id}`);
      await tabTo(page.locator(".findings a"));
      await page.keyboard.press("Enter");
      await tabTo(button(page, "Copy report"));
      await page.keyboard.press("Space");
      await shows(page, "Copied");
    }));

  for (const [colorScheme, width] of [["light", 1280], ["dark", 360]]) {
    it(`fits ${width} pixels, in ${colorScheme} colours`, async () => {
      const pages = {
        overview: ["/", "canvas"],
        findings: ["/findings", ".excerpt .hljs-comment"],
        finding: [`/findings/${(await unstableFinding()).id}`, ".unified"],
        coverage: ["/coverage", "a.cell"],
        "no-suites": ["/conformance", ".no-suites"],
      };
      await visit("/", async (page) => {
        for (const [name, [route, lastToLoad]] of Object.entries(pages)) {
          await page.goto(`${project.url}/#${route}`);
          await page.locator(lastToLoad).first().waitFor();
          await fits(page, name, colorScheme);
        }
      }, { colorScheme, width });
    });
  }

  // These come last, as they add targets and their findings.
  it("links related findings", async () => {
    Object.entries(TWO_BUGS).forEach(([name, text]) => project.write(name, text));
    project.sweep("two", ["--config=two.toml", "--lane=gaps"], 1);
    const [lost] = await project.findings("target=two&oracle=comment-lost");
    const [doubled] = await project.findings("target=two&oracle=comment-duplicated");
    await visit(`/findings/${lost.id}`, async (page) => {
      await card(page, "Related findings").getByRole("link", { name: doubled.id }).click();
      await shows(card(page, "Details"), doubled.signature);
    });
  });

  describe("with the lanes that vary the syntax", () => {
    before(() => Object.entries(FRAIL).forEach(([name, text]) => project.write(name, text)));

    it("plots time by size, with the failures and a table", async () => {
      const { id, growth } = await frailFinding("nesting", "parens");
      await visit(`/findings/${id}`, async (page) => {
        const plot = figure(page, "CPU time by size");
        await plot.getByText("The first failure is at size 12: signal SIGSEGV.").waitFor();
        await reads(plot.getByRole("listitem"), ["format", "parse", "✕failed"]);
        for (const colorScheme of ["light", "dark"]) {
          await page.emulateMedia({ colorScheme });
          for (const pen of ["--info", "--good", "--bad"]) {
            await settles(() => isPainted(plot, pen), true);
          }
          assert.equal(await isPainted(plot, "--warn"), false);
        }
        await page.getByText("Table of times", { exact: true }).click();
        const table = page.getByRole("table", { name: "CPU time by size" });
        await reads(table.getByRole("rowheader"), growth.rows.map(({ size }) => String(size)));
        await shows(table.getByRole("row", { name: /^12 / }), "failed");
        await shows(page, "Reproduces");
      });
    });

    it("shows a long line a part at a time", async () => {
      const { id, minimal } = await frailFinding("size", "wide-list");
      await visit(`/findings/${id}`, async (page) => {
        const input = figure(page, "Shrunk input");
        const shown = async () => (await input.locator(".line > span").allTextContents()).join("");
        await settles(shown, minimal.slice(0, 500));
        await input.getByRole("button", { name: /^Show more/ }).click();
        await settles(shown, minimal.slice(0, 4000));
        await shows(page, "Reproduces");
      });
    });

    it("downloads the exact bytes of a broken input", async () => {
      const { id } = await frailFinding("broken", "byte-ff");
      await visit(`/findings/${id}`, async (page) => {
        await shows(page, "Reproduces");
        assert.equal(await card(page, "Growth").count(), 0);
        const [download] = await Promise.all([
          page.waitForEvent("download"),
          button(page, "Download input").click(),
        ]);
        assert.deepEqual([...fs.readFileSync(await download.path())], [0xff]);
      });
    });

    it("gives an endless lane no progress, and calls only packing lanes exact", async () => {
      const flags = ["--config=frail.toml", "-j1", "--exact"];
      project.sweep("frail", [...flags, "--lane=runs", "--lane=nesting"], 1);
      const sweep = spawn("fuzzctl", ["run", ...flags, "--lane=own", "--for=1h"], project.options);
      const ended = once(sweep, "close");
      await visit("/", async (page) => {
        const row = (name) => card(page, "frail").getByRole("row", { name });
        await row(/^own/).getByText(/^\d\S* quarantined$/).waitFor();
        await shows(row(/^own/), "no end");
        assert.equal(await row(/^own/).getByRole("progressbar").count(), 0);
        await shows(row(/^nesting/), "100%");
        await reads(row(/exact/).getByRole("rowheader"), ["runs exact"]);
        await reads(row(/quarantined/).getByRole("rowheader"), ["own"]);
      }).finally(() => {
        sweep.kill();
        return ended;
      });
    });
  });
});
