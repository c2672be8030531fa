// A maintainer's everyday jobs on a target with several languages: finding, reading and triaging.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { LANGUAGES, NOTE, useLanguages } from "./languages.js";
import {
  button, card, fits, giveToken, hasFocus, link, loaded, reads, settles, shows,
} from "./tab.js";

const { project, tab, triaged } = useLanguages();

const listed = (page) => page.locator(".findings .facts code");
const idsOf = async (query) => (await project.findings(query)).map(({ id }) => id);
const stored = (id) => project.get(`/findings/${id}`);
const scrolled = (page) => page.evaluate(() => Math.round(scrollY));

describe("a target with several languages", () => {
  it("folds its lanes by language, and Back finds them unfolded", () =>
    tab.visit("/", async (page) => {
      const table = page.getByRole("table", { name: "Lanes of poly" });
      await reads(table.getByRole("button"), LANGUAGES);
      assert.equal(await table.locator("tbody tr").count(), LANGUAGES.length);
      await button(table, "cpp").click();
      await table.getByRole("row", { name: /^gaps/ }).getByRole("link").click();
      await link(page, "Remove hit in language cpp").waitFor();
      await page.goBack();
      await table.getByRole("row", { name: /^gaps/ }).waitFor();
    }));

  it("shows regressions apart from old bugs", () =>
    tab.visit("/", async (page) => {
      const regressions = await idsOf("state=open&novelty=regression");
      assert.ok(regressions.length > 0 && regressions.length < (await idsOf("state=open")).length);
      await reads(listed(card(page, "Regressions")), regressions.slice(0, 3));
      await link(page, "Findings").click();
      await page.getByLabel("Novelty", { exact: true }).selectOption("Regressions");
      await reads(listed(page), regressions);
    }));

  it("opens the map on the language that fails most, and finds untried syntax", () =>
    tab.visit("/coverage", async (page) => {
      await settles(() => page.getByLabel("Language").inputValue(), "cpp");
      await page.getByRole("searchbox").fill("lambda_expression");
      await reads(page.locator(".map tbody th"), ["lambda_expression"]);
      await shows(page, "No gap within it has been tried");
    }));

  it("keeps the map as fresh as its legend, and the focus on a cell whose row moves", async () => {
    const map = await project.get("/coverage?limit=50");
    await tab.page.route("**/coverage?*", (route) => route.fulfill({ json: map }));
    await tab.visit("/coverage", async (page) => {
      const [first] = map.contexts;
      const cell = page.locator(".map a").first();
      await cell.focus();
      const name = await cell.getAttribute("aria-label");
      map.contexts.push(map.contexts.shift());
      map.summary.contexts_failing = 1234;
      await link(page, "1,234 failing contexts").waitFor();
      assert.equal(await page.locator(".map tbody th").last().textContent(), first.context);
      await hasFocus(link(page, name));
    }).finally(() => tab.page.unrouteAll());
  });

  it("finds an oracle, a target, an id with a space, and a note in another case", () =>
    tab.visit("/findings", async (page) => {
      const searches = [
        ["rejects-valid", [triaged.ignored]],
        ["single", await idsOf("target=single")],
        [` ${triaged.known} `, [triaged.known]],
        [NOTE.toUpperCase(), [triaged.root]],
      ];
      for (const [text, ids] of searches) {
        await page.getByRole("searchbox").fill(text);
        await reads(listed(page), ids);
      }
    }));

  it("has a chip for every filter of the API, which removes it", async () => {
    const { paths, components } = await project.get("/openapi.json");
    const names = paths["/families"].get.parameters
      .map(({ $ref }) => components.parameters[$ref.split("/").at(-1)])
      .filter(({ name }) => !["limit", "offset"].includes(name));
    const values = { oracle: "crash", lane: "gaps", since: "1", until: "2" };
    const query = names.map(({ name, schema }) => {
      const value = values[name] ?? schema.enum?.[0] ?? (schema.type === "boolean" ? "true" : "x");
      return `${name}=${value}`;
    });
    await tab.visit(`/findings?${query.join("&")}`, async (page) => {
      for (let left = names.length; left > 0; --left) {
        await settles(() => page.locator(".chip").count(), left);
        await page.locator(".chip").first().click();
      }
      await page.waitForURL(`${project.url}/#/findings`);
    });
  });

  it("goes back to the same place in a list, and forward to the top", () =>
    tab.visit("/findings", async (page) => {
      const last = page.locator(".findings a").last();
      await last.scrollIntoViewIfNeeded();
      const place = await scrolled(page);
      assert.ok(place > 300);
      await last.click();
      await card(page, "Replay").waitFor();
      assert.equal(await scrolled(page), 0);
      await page.goBack();
      await hasFocus(last);
      assert.equal(await scrolled(page), place);
      await page.reload();
      await settles(() => scrolled(page), place);

      await page.goto(`${project.url}/#/coverage`);
      const map = page.locator(".map");
      await map.evaluate((box) => box.scrollTo(0, 40));
      // Playwright's own click would scroll the map first.
      await map.getByRole("link").last().dispatchEvent("click");
      await listed(page).first().waitFor();
      await page.goBack();
      await settles(() => map.evaluate((box) => box.scrollTop), 40);
    }, { height: 500 }));

  it("explains its words where they stand", async () => {
    const { id } = (await project.findings("")).find(({ twin }) => twin !== null);
    await tab.visit(`/findings/${id}`, async (page) => {
      await card(page, "Shrunk input").getByText(/^Twin: A second input/).waitFor();
      await card(page, "History").getByTitle(/^One exact build/).first().waitFor();
      await card(page, "Details").getByTitle(/^A probe on which/).waitFor();
      await page.getByText("What the words mean").click();
      for (const word of ["twin", "pin", "hit", "unshrunk"]) await shows(page.locator("footer"), word);
      for (const route of ["/", "/findings?waiting=true", "/coverage"]) {
        await page.goto(`${project.url}/#${route}`);
        await page.locator(".term").first().waitFor();
        assert.equal(await page.locator(".term:not([title])").count(), 0);
      }
    }, { refusal: 429 });
  });

  for (const [colorScheme, width] of [["light", 1280], ["dark", 360]]) {
    it(`fits ${width} pixels, in ${colorScheme} colours`, async () => {
      const routes = { languages: "/", families: "/findings?view=families", map: "/coverage" };
      for (const [name, route] of Object.entries(routes)) {
        const look = (page) => loaded(page).then(() => fits(page, name, colorScheme));
        await tab.visit(route, look, { colorScheme, width });
      }
    });
  }

  // These come last, as they change the findings.
  it("keeps a finding new until someone has seen it", async () => {
    const [first, second, ...rest] = await idsOf("target=poly&new=true");
    assert.ok(rest.length > 1 && ![first, second, ...rest].includes(triaged.known));
    await tab.visit(`/findings/${first}`, async (page) => {
      await loaded(page);
      assert.equal((await stored(first)).new, true);
      await button(page, "Mark as seen").click();
      await giveToken(page);
      await button(page, "Mark as new").waitFor();

      await page.goto(`${project.url}/#/findings/${second}`);
      await settles(async () => (await stored(second)).new, false);
      await link(page, "Overview").click();
      await link(card(page, "New findings"), `${rest.length} new findings`).waitFor();
      await button(page, "Mark as seen: all of poly").click();
      await page.getByRole("list", { name: "New findings of poly" }).waitFor({ state: "detached" });
      assert.deepEqual(await idsOf("new=true"), await idsOf("target=single"));
    }, { refusal: [401, 429] });
  });

  it("says what a merge into a hidden or fixed finding will do, and asks first", async () => {
    const [id] = await idsOf("target=poly&oracle=crash");
    await tab.visit(`/findings/${id}`, async (page) => {
      const question = page.getByRole("alertdialog");
      const ask = async (into, words) => {
        await page.getByLabel("Merge into finding").fill(into);
        await button(page, "Merge").click();
        await question.getByText(`${into} ${words}`).waitFor();
      };
      await ask(triaged.fixed, "is fixed. The merge will reopen it");
      await ask(triaged.known, "is in the baseline (for now)");
      await button(question, "Cancel").click();
      assert.equal((await stored(id)).merged_into, null);

      await ask(triaged.ignored, "is ignored (by design)");
      await fits(page, "merge", "light");
      await button(question, "Merge anyway").click();
      await giveToken(page);
      await page.getByText("That finding is ignored (by design)").waitFor();
      await button(page, `Stop ignoring ${triaged.ignored}`).click();
      await page.getByText("That finding is ignored").waitFor({ state: "detached" });
    }, { refusal: [401, 429] });
  });
});
