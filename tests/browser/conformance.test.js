// The Conformance page in headless Chromium, on a daemon that has run suites on three builds.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { after, before, describe, it } from "node:test";
import { eventually, MARKUP, onlyLanes, Project } from "./project.js";
import { alerts, button, card, figure, fits, link, reads, settles, shows, Tab, tabTo } from "./tab.js";

const project = new Project();
const tab = new Tab(project);

// A pair's id is its file's name, which cannot hold the slash of MARKUP.
const TAG = "<img src=x onerror=alert(3)>";
const PAGE_CASE = "rules.md#commas:P1";

const CONFIG = `
${onlyLanes("corpus")}

[daemon]
windows = []
jobs = 1
settle = "200ms"
min_free_mb = 1

[target.tidy]
languages = ["c"]
corpus = ["seed.c"]
command = ["./tidy"]
version = ["{exe}", "--version"]

[target.plain]
languages = ["c"]
corpus = ["seed.c"]
command = ["cat"]

[suite.rules]
target = "tidy"
paths = ["cases"]

[suite.hollow]
target = "tidy"
paths = ["hollow"]
`;

const requirement = (id, area, status, statement) => `
[[req]]
id = "${id}"
area = "${area}"
level = "must"
status = "${status}"
statement = "${statement}"
`;

const pair = (name, variable) => ({
  [`cases/${name}.dirty.c`]: `int  ${variable};\n`,
  [`cases/${name}.formatted.c`]: `int ${variable};\n`,
});

const FILES = {
  "fuzzd.toml": CONFIG,
  "seed.c": "int seed;\n",
  "hollow/notes.txt": "",
  "cases/requirements.toml": [
    requirement("REQ-FMT-001", "fmt", "active", "One space follows a type."),
    requirement("REQ-CLI-001", "cli", "planned", MARKUP),
    requirement("REQ-FMT-002", "fmt", "active", "A space follows a comma."),
  ].join(""),
  "cases/rules.md": `\
# Commas

<!-- fmt id=P1 req=REQ-FMT-002 -->

::: code-group

~~~c [Before]
int  a,b;
~~~

~~~c [After]
int a, b;
~~~

:::
`.replaceAll("~", "`"),
  ...pair("req_fmt_001_steady", "steady"),
  ...pair("mended", "mended"),
  ...pair(TAG, "broken"),
};

/** Each build squeezes spaces, except on the lines that have its word. */
const BUILDS = { "1.0": "mended", "2.0": "mended", "3.0": "broken" };

const rules = (page) => card(page, "rules on tidy");
const list = (page, name) => rules(page).getByRole("list", { name, exact: true });
const table = (page, name) => rules(page).getByRole("table", { name, exact: true });

/** What a screen reader says of a case in each run. */
function history(page, id) {
  const cells = table(page, "Cases by pin").getByRole("row").filter({ hasText: id });
  return cells.getByRole("img").evaluateAll((all) => all.map((cell) => cell.ariaLabel));
}

/** Visits the page with a reply that is the daemon's, after `change` has had its suite. */
async function visitChanged(change, use) {
  const { suites } = await project.get("/conformance");
  const suite = suites.find((one) => one.suite === "rules");
  change(suite);
  await tab.page.route("**/conformance", (route) => route.fulfill({ json: { suites: [suite] } }));
  await tab.visit("/conformance", use).finally(() => tab.page.unrouteAll());
}

describe("the Conformance page", () => {
  before(async () => {
    for (const [name, text] of Object.entries(FILES)) project.write(name, text);
    for (const [version, word] of Object.entries(BUILDS)) {
      const script = `[ "$1" = --version ] && exec echo ${version}\nexec sed '/${word}/!s/  */ /g'`;
      project.write("tidy", `#!/bin/sh\n${script}\n`);
      const done = spawnSync("fuzzd", ["--once"], project.options);
      assert.equal(done.status, 0, done.error ?? done.stderr);
    }
    await project.serve();
    await tab.open();
  });

  after(async () => {
    await tab.close();
    await project.remove();
  });

  it("sums up each suite, and says why one could not run", () =>
    tab.visit("/conformance", async (page) => {
      await reads(rules(page).getByRole("status"), ["fail"]);
      await shows(rules(page), "2 passed, 2 failed, 0 skipped");
      const { suites } = await project.get("/conformance");
      const [{ error }] = suites.find(({ suite }) => suite === "hollow").runs;
      await shows(card(page, "hollow on tidy"), `The suite could not run: ${error}`);
    }));

  it("shows the failures first, with their places and diffs, and then the gates", () =>
    tab.visit("/conformance", async (page) => {
      const parts = ["Failures 2", "Gate problems 1", "Cases by pin 3", "Requirements 3"];
      await reads(rules(page).getByRole("heading", { level: 3 }), parts);
      const failure = list(page, "Failures").getByRole("listitem").filter({ hasText: PAGE_CASE });
      for (const text of ["cases/rules.md:3", "Commas", "bytes"]) await shows(failure, text);
      const diff = figure(failure, "Expected (-) and actual (+)");
      await reads(diff.locator(".removed"), ["-int a, b;"]);
      await reads(diff.locator(".added"), ["+int a,b;"]);
      await list(page, "Gate problems").getByText("REQ-FMT-002").waitFor();
    }));

  it("says so when only a gate fails", () =>
    visitChanged(
      ({ runs }) => Object.assign(runs[0], { failed: 0 }),
      (page) => shows(rules(page), "2 passed, 0 failed, 0 skipped, but a gate failed"),
    ));

  it("shows which build broke a case, and which mended one", () =>
    tab.visit("/conformance", async (page) => {
      await reads(table(page, "Cases by pin").locator(".release"), ["3.0", "2.0", "1.0"]);
      assert.deepEqual(await history(page, TAG), ["began to fail", "not failing", "not failing"]);
      assert.deepEqual(await history(page, "mended"), ["stopped failing", "failing", "failing"]);
      assert.deepEqual(await history(page, "steady"), []);
    }));

  it("takes no case for mended in a run that has an error", () =>
    visitChanged(
      ({ runs }) => Object.assign(runs[1], { ok: false, error: "no disk", failing: [] }),
      (page) =>
        settles(() => history(page, PAGE_CASE), ["failing", "suite did not run", "failing"]),
    ));

  it("groups the requirements by area", () =>
    tab.visit("/conformance", async (page) => {
      const matrix = table(page, "Requirements");
      const fmt = matrix.locator("tbody", { hasText: "REQ-FMT-001" });
      await reads(fmt.locator("th"), ["fmt 1 of 2 passing", "REQ-FMT-001", "REQ-FMT-002"]);
      const cells = matrix.getByRole("row", { name: /^REQ-FMT-002/ }).getByRole("cell");
      await settles(
        () => cells.allInnerTexts(),
        ["fail", "must", "A space follows a comma.", "active", `${PAGE_CASE} fail`],
      );
    }));

  it("keeps markup as text", () =>
    tab.visit("/conformance", async (page) => {
      await shows(list(page, "Failures"), TAG);
      await shows(table(page, "Cases by pin"), TAG);
      await shows(table(page, "Requirements"), MARKUP);
      assert.equal(await page.locator("main script, main img").count(), 0);
    }));

  it("searches and unfolds by keyboard", () =>
    tab.visit("/", async (page) => {
      await tabTo(page.getByRole("link", { name: "Conformance" }));
      await page.keyboard.press("Enter");
      await tabTo(rules(page).getByText("2 passing cases"));
      assert.equal(await page.locator(".folded li").count(), 0);
      await page.keyboard.press("Enter");
      await reads(list(page, "passing cases").locator("b"), ["mended", "req_fmt_001_steady"]);

      await page.keyboard.press("/");
      await page.keyboard.type("req-fmt-002");
      await page.waitForURL(`${project.url}/#/conformance?q=req-fmt-002`);
      await reads(list(page, "Failures").getByRole("heading"), [PAGE_CASE]);
      await reads(table(page, "Cases by pin").getByRole("rowheader"), [PAGE_CASE]);
      await page.keyboard.type("!");
      await shows(rules(page), "Nothing in this suite matches.");
    }));

  it("draws only the first of thousands of cases", () => {
    const multiply = ({ runs, latest }) => {
      latest.cases = latest.cases.flatMap((one) =>
        Array.from({ length: 2500 }, (_, copy) => ({ ...one, id: `${one.id}-${copy}` })),
      );
      const failing = latest.cases.filter(({ status }) => status === "fail").map(({ id }) => id);
      runs[0].failing = latest.requirements[0].cases = failing;
    };
    return visitChanged(multiply, async (page) => {
      await rules(page).getByText("5,000 passing cases").click();
      const passing = list(page, "passing cases").getByRole("listitem");
      await settles(() => passing.count(), 50);
      assert.ok((await page.locator("main *").count()) < 2000);
      await button(page, "Show more (4,950 cases hidden)").click();
      await settles(() => passing.count(), 400);
    });
  });

  it("says how to add a suite to a target that has none", () =>
    tab.visit("/conformance", async (page) => {
      await page.getByLabel("Target").selectOption("plain");
      await shows(page, "plain has no suite");
      await page.getByText('[suite.docs] target = "plain"').waitFor();
    }));

  for (const [colorScheme, width] of [["light", 1280], ["dark", 360]]) {
    it(`fits ${width} pixels, in ${colorScheme} colours`, () =>
      tab.visit("/conformance", async (page) => {
        await table(page, "Requirements").waitFor();
        await fits(page, "conformance", colorScheme);
      }, { colorScheme, width }));
  }

  it("puts a suite that fails or cannot run at the top of the Overview", () =>
    tab.visit("/", async (page) => {
      await shows(alerts(page), "The suite rules fails on tidy: 2 failing cases");
      await shows(alerts(page), "The suite hollow could not run on tidy");
      await link(alerts(page), "The suite rules").click();
      await reads(page.locator(".suite h2"), ["rules on tidy"]);
    }));

  // These come last, as they change the project.
  it("calls a verdict stale once the build has changed", async () => {
    project.write("tidy", "#!/bin/sh\nexec sed 's/  */ /g'\n");
    await eventually(async () => assert.ok((await project.get("/status")).suites[0].stale));
    await tab.visit("/conformance", async (page) => {
      await reads(rules(page).getByRole("status"), ["stale, was fail"]);
      await shows(rules(page), "This verdict is stale");
      await link(page, "Overview").click();
      await alerts(page).getByText(/rules fails on tidy.*this verdict is stale/).waitFor();
    });
  });

  it("lists the suites that have not run or have no target, and drops those that are gone", async () => {
    const lost = '[suite.lost]\ntarget = "nobody"\npaths = ["cases"]\n';
    await project.stop();
    project.write("fuzzd.toml", CONFIG.replace("suite.hollow", "suite.fresh") + lost);
    await project.serve();
    await tab.visit("/conformance", async (page) => {
      await reads(page.locator(".suite h2"), ["fresh on tidy", "lost on nobody", "rules on tidy"]);
      await reads(page.locator(".suite [role=status]"), ["not run", "no target", "stale, was fail"]);
      await card(page, "lost on nobody").getByText("the config has no target 'nobody'").waitFor();
      await link(page, "Overview").click();
      await shows(alerts(page), "The suite fresh has not run on tidy");
      await shows(alerts(page), "The suite lost has no target");
      await fits(page, "alerts", "light");
    });
  });
});
