// The overview in headless Chromium, on a daemon that shares its sweeps among real workers.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before, describe, it } from "node:test";
import { Fleet } from "./fleet.js";
import { eventually, MARKUP, onlyLanes, Project } from "./project.js";
import { alerts, button, card, fits, reads, settles, shows, Tab, tabTo } from "./tab.js";

const project = new Project();
const fleet = new Fleet(project);
const tab = new Tab(project);

const config = (url) => `
${onlyLanes("gaps")}

[daemon]
nats = "${url}"
lease = "2s"
windows = []
jobs = 1
settle = "200ms"
min_free_mb = 1
${["shared", "deadly"].map((name) => `
[target.${name}]
languages = ["c"]
corpus = ["pick.c"]
command = ["./formatter"]
batch = ["{exe}"]
timeout = "5m"
pass_env = ["COMPLAINT"]
`).join("")}`;

const FILES = {
  "pick.c": "int pick(int n) {\n  if (n) { stop(); } else { n = 1; }\n  return n;\n}\n",
  formatter: `#!/bin/sh
[ -z "$COMPLAINT" ] || { echo "$COMPLAINT" >&2; exit 3; }
exec planted --bug=lose-else "$@"
`,
};

const table = (page, target) => page.getByRole("table", { name: `Workers of ${target}` });
const warning = (page) => page.locator(".set-aside");

function row(page, target, name) {
  const header = page.getByRole("rowheader", { name, exact: true });
  return table(page, target).getByRole("row").filter({ has: header });
}

async function statusOf(target) {
  return (await project.get(`/status?target=${target}`)).targets[0];
}

/** Visits the overview with a reply that is the daemon's, after `change` has had its target. */
async function visitChanged(change, use, options) {
  const status = await project.get("/status?target=shared");
  change(status.targets[0]);
  await tab.page.route("**/status", (route) => route.fulfill({ json: status }));
  await tab.visit("/", use, options).finally(() => tab.page.unrouteAll());
}

/** 70 workers in no order, of which the last two have gone, and 8 chunks that are set aside. */
function crowd(target) {
  const [real] = target.workers;
  const figures = { threads: 16, probes_per_second: 1000, busy: 0.975, reason: null };
  const names = Array.from({ length: 70 }, (_, at) => `node-${at + 1}`);
  target.workers = names.map((name) => ({ ...real, ...figures, name, state: "working" })).reverse();
  target.workers[0].state = "lost";
  target.workers[1].state = "left";
  const chunk = { lane: "nesting", language: "c", path: null, first: 3, last: 3 };
  target.set_aside = Array.from({ length: 8 }, () => ({ ...chunk, workers: names.slice(0, 3) }));
}

describe("the overview of many machines", () => {
  before(async () => {
    await fleet.start();
    project.write("fuzzd.toml", config(fleet.url));
    for (const [name, text] of Object.entries(FILES)) project.write(name, text);
    await project.serve();
    await tab.open();
  });

  after(async () => {
    await tab.close();
    for (const gate of [".", "gate"]) project.write(`${gate}/open`, "");
    await fleet.stop();
    await project.remove();
  });

  it("has nothing of workers until there are any", () =>
    tab.visit("/", async (page) => {
      await shows(card(page, "shared"), "0 runs");
      assert.equal(await page.locator(".fleet, .set-aside").count(), 0);
    }));

  it("follows the workers through a sweep, and says why one is refused", () =>
    tab.visit("/", async (page) => {
      const shared = card(page, "shared");
      const steady = await fleet.addWorker("steady");
      const odd = await fleet.addWorker(MARKUP, { COMPLAINT: MARKUP });
      await project.post("/targets/shared/run");
      await shows(shared, "1 refused, 1 working");
      await reads(table(page, "shared").getByRole("rowheader"), [MARKUP, "steady"]);
      await reads(table(page, "shared").locator(".badge"), ["refused", "working"]);
      const { reason } = (await statusOf("shared")).workers.find(({ name }) => name === MARKUP);
      await reads(table(page, "shared").locator(".reason"), [reason]);
      await reads(shared.locator(".rate"), ["0 probes/s on 1 thread"]);

      project.openGate();
      await shows(shared, "complete");
      await shows(shared, "1 refused, 1 idle");
      const { workers, lanes: [{ total }] } = await statusOf("shared");
      const { probes, shrunk } = workers.find(({ name }) => name === "steady");
      assert.ok(probes > 0 && shrunk > 0);
      const cells = await row(page, "shared", "steady").getByRole("cell").allInnerTexts();
      const figures = `^idle 1 [1-9]\\S* \\S+% ${probes} ${shrunk} just now$`;
      assert.match(cells.join(" "), new RegExp(figures));
      await shared.getByText(/^[1-9]\S* probes\/s on 1 thread in the last run$/).waitFor();
      await shows(shared.getByRole("row", { name: /^gaps/ }), `${total}/${total}`);
      assert.equal(await card(page, "deadly").locator(".fleet").count(), 0);
      assert.equal(await warning(page).count(), 0);
      await Promise.all([steady.stop(), odd.stop()]);
    }));

  it("warns of a chunk on which three workers have died", async () => {
    const gate = path.join(project.folder, "gate");
    const reached = path.join(gate, "reached");
    const setAside = async () => (await statusOf("deadly"))?.set_aside ?? [];
    await project.post("/targets/deadly/run");
    fs.mkdirSync(gate, { recursive: true });
    for (let number = 1; (await setAside()).length === 0; ++number) {
      fs.rmSync(reached, { force: true });
      const worker = await fleet.addWorker(`victim-${number}`, { LC_PLANTED_GATE: gate });
      await eventually(async () =>
        assert.ok(fs.existsSync(reached) || (await setAside()).length > 0, worker.log()));
      await worker.stop("SIGKILL");
    }
    await tab.visit("/", async (page) => {
      await warning(page).getByRole("alert").getByText(/chunks? set aside/).waitFor();
      await alerts(page).getByText(/^deadly has \d+ chunks? set aside$/).waitFor();
      const [{ first, last, path: file, workers }] = await setAside();
      assert.equal(workers.length, 3);
      const range = first === last ? `index ${first}` : `indices ${first} to ${last}`;
      await shows(warning(page), `gaps (c), ${range} of ${file} – lost ${workers.join(", ")}`);
      await shows(row(page, "deadly", "victim-1"), "lost");
    });
  });

  it("shows what is finished beyond a cursor apart from it", () => {
    const advance = (target) => {
      const lane = { ...target.lanes[0], position: 120, total: 900, ahead: 40 };
      const endless = { ...lane, name: "own", total: 0, endless: true };
      Object.assign(target, { lanes: [lane, endless], workers: [] });
    };
    return visitChanged(advance, async (page) => {
      await shows(page.getByRole("row", { name: /^gaps/ }), "120/900 +40");
      await shows(page.getByRole("row", { name: /^own/ }), "120 +40");
    });
  });

  it("folds a crowd, with trouble first and a total of those that work", () =>
    visitChanged(crowd, async (page) => {
      const names = table(page, "shared").getByRole("rowheader");
      await reads(names, [70, 1, 2, 3, 4, 5, 6, 7, 8, 9].map((number) => `node-${number}`));
      await shows(page, "1 lost, 68 working, 1 left");
      await shows(page, "68K probes/s on 1,088 threads");
      await shows(row(page, "shared", "node-1"), "97%");
      await tabTo(button(page, "Show more (60 workers hidden)"));
      await page.keyboard.press("Enter");
      await settles(() => names.count(), 70);

      await shows(warning(page), "nesting (c), index 3 – lost node-1, node-2, node-3");
      await button(page, "Show more (3 chunks hidden)").click();
      await settles(() => warning(page).getByRole("listitem").count(), 8);
    }));

  for (const [colorScheme, width] of [["light", 1280], ["dark", 360]]) {
    it(`keeps long markup as text in ${width} pixels, in ${colorScheme} colours`, () => {
      const text = MARKUP + "x".repeat(200);
      const disfigure = (target) => {
        crowd(target);
        Object.assign(target.workers[2], { state: "refused", name: text, reason: text });
        Object.assign(target.set_aside[0], { path: text, workers: [text] });
      };
      return visitChanged(disfigure, async (page) => {
        await settles(() => page.getByText(text, { exact: true }).count(), 4);
        assert.equal(await page.locator("main script, main img").count(), 0);
        await fits(page, "fleet", colorScheme);
      }, { colorScheme, width });
    });
  }
});
