// What the Overview says of a daemon that is not sweeping, across restarts.
import { after, before, describe, it } from "node:test";
import { onlyLanes, Project } from "./project.js";
import { alerts, button, card, figure, giveToken, reads, settles, shows, Tab } from "./tab.js";

const project = new Project();
const tab = new Tab(project);

// A window that is hours away, whenever the test runs.
const hour = (ahead) => `${String((new Date().getHours() + ahead) % 24).padStart(2, "0")}:00`;

const config = (more = "") => `
${onlyLanes("gaps")}

[daemon]
windows = ["${hour(6)}-${hour(7)}"]
jobs = 1
settle = "200ms"
retry = "200ms"
${more || "min_free_mb = 1"}

[target.tidy]
languages = ["c"]
corpus = ["pick.c"]
command = ["./tidy"]
timeout = "5m"
`;

const state = (page) => card(page, "tidy").getByRole("status").first();
const visit = (use) => tab.visit("/", use, { refusal: 401 });

async function restart(...flags) {
  await project.stop();
  await project.serve(...flags);
}

describe("a target's health", () => {
  before(async () => {
    project.write("fuzzd.toml", config());
    project.write("pick.c", "int pick(int n) {\n  return n;\n}\n");
    await project.serve();
    await tab.open();
  });

  after(async () => {
    await tab.close();
    project.openGate();
    await project.remove();
  });

  it("is parked outside its windows while the formatter is missing, whoever serves it", async () => {
    const isParked = async (page) => {
      await reads(state(page), ["parked"]);
      await alerts(page).getByText(/^tidy is parked: .*tidy/).waitFor();
    };
    await visit(isParked);
    await restart("--no-sweep");
    await visit(async (page) => {
      await isParked(page);
      await reads(card(page, "tidy").getByRole("button"), []);
    });
    await restart();
    await visit(isParked);
  });

  it("keeps a requested hour through a restart, until the formatter is back", async () => {
    await visit(async (page) => {
      await page.getByLabel("Budget for tidy").selectOption("For 1h");
      await button(page, "Run tidy").click();
      await giveToken(page);
      await shows(page, "A requested run has 1h left.");
    });
    await restart();
    await visit(async (page) => {
      await page.getByText(/^A requested run has (1h|5\dm) left.$/).waitFor();
      project.plant("tidy");
      await reads(state(page), ["sweeping"]);
      await alerts(page).waitFor({ state: "detached" });
    });
  });

  it("stays stopped through a restart", async () => {
    await visit(async (page) => {
      await button(page, "Stop tidy").click();
      await giveToken(page);
      await reads(state(page), ["stopped"]);
    });
    project.openGate();
    await restart();
    await visit(async (page) => {
      await reads(state(page), ["stopped"]);
      await shows(alerts(page), "tidy is stopped");
    });
  });

  it("has a probe rate of zero once nothing runs", () =>
    visit(async (page) => {
      await project.post("/targets/tidy/run");
      await reads(state(page), ["complete"]);
      const rate = figure(page, "Probes per second");
      await rate.getByRole("img", { name: /at most (?!0$)/ }).waitFor();
      await settles(() => rate.locator("strong").textContent(), "0");
    }));

  it("is paused at the top of the page while the disk is full", async () => {
    project.write("fuzzd.toml", config("min_free_mb = 1000000000"));
    await restart();
    await visit((page) => shows(alerts(page), "tidy is paused"));
  });
});
