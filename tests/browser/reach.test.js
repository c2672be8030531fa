// A formatter's own coverage, and a finding's suspects.
import assert from "node:assert/strict";
import fs from "node:fs";
import { after, before, describe, it } from "node:test";
import { MARKUP, Project } from "./project.js";
import { button, card, fits, reads, shows, Tab } from "./tab.js";

const project = new Project();
const tab = new Tab(project);
const counted = (name) => fs.readFileSync(new URL(`../counted/${name}`, import.meta.url), "utf8");

const FAULT = `/* é${MARKUP} */ if (before === "else") return " ";`;
const CONFIG = `
daemon.windows = []

[target.tidy]
languages = ["c"]
corpus = ["a.c"]
command = ["node", "tidy.cjs"]
worker = ["node", "worker.cjs", "{share}/presets/workers/protocol.cjs", "tidy.cjs"]

[target.plain]
languages = ["c"]
corpus = ["a.c"]
command = ["planted"]
`;

describe("coverage of the formatter", () => {
  before(async () => {
    project.write("fuzzd.toml", CONFIG);
    project.write("a.c", "void a(int n) {\n  if (n) n = 0; else n = 1;\n}\n");
    project.write("worker.cjs", counted("worker.cjs"));
    project.write("tidy.cjs", counted("tidy.cjs").replace("// FAULT", FAULT));
    project.sweep("tidy", ["--lane=gaps"], 1);
    project.sweep("plain", ["--lane=corpus"], 0);
    await project.serve();
    await tab.open();
  });

  after(async () => {
    await tab.close();
    await project.remove();
  });

  it("shows the share that has run, its growth, and what was never entered", () =>
    tab.visit("/", async (page) => {
      const { reached, blocks } = await project.get("/reach");
      const share = `${Math.floor((100 * reached) / blocks)}%`;
      await page.getByRole("link", { name: `${share} of its code run` }).click();
      const tidy = card(page, "tidy");
      await shows(tidy, `${reached} of ${blocks} blocks`);
      await tidy.getByRole("figure", { name: "Blocks run" }).locator("canvas").waitFor();
      const unentered = tidy.getByRole("table", { name: "Largest functions never entered" });
      await reads(unentered.getByRole("rowheader"), ["neverCalled"]);
      await shows(page, "No coverage has been read of plain");
      const [download] = await Promise.all([page.waitForEvent("download"), button(tidy, "Download LCOV").click()]);
      assert.match(fs.readFileSync(await download.path(), "utf8"), /^FNDA:0,neverCalled$/m);
      await fits(page, "reach", "light");
    }));

  it("names the first suspect in the list", async () => {
    const [{ suspects: [{ file, line, column }] }] = await project.findings("target=tidy");
    await tab.visit("/findings?target=tidy", (page) =>
      shows(page.locator(".findings li").first(), `Suspect ${file}:${line}:${column} in printComment`));
  });

  it("marks a suspect in its source, which stays text", async () => {
    const [{ id }] = await project.findings("target=tidy");
    const look = async (page) => {
      const first = card(page, "Suspects").getByRole("listitem").first();
      await shows(first, "printComment");
      await reads(first.locator(".removed"), [`  ${FAULT}`]);
      await reads(first.locator("mark"), ["return"]);
      await fits(page, "suspects", "light");
    };
    for (const width of [1280, 400]) await tab.visit(`/findings/${id}`, look, { width });
  });
});
