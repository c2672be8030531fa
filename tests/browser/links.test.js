// Every red cell and every count with a link leads to a list of that size.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { LANGUAGES, useLanguages } from "./languages.js";
import { button, card, loaded, settles } from "./tab.js";

const { project, tab, triaged } = useLanguages();

const PAGE_SIZE = 50;
const LINKS_TO_LISTS = "main a:is([href^='#/findings?'], [href^='#/coverage?']):not(.chip)";
const ROWS = ".findings > li, .map tbody tr";

/** What the page says that it lists, and how many rows it draws. */
function sizeOfList(page) {
  return page.evaluate((rows) => {
    if (document.querySelector(".loading, [aria-busy=true]")) return "loading";
    const heading = document.querySelector(".heading [role=status]")?.textContent ?? "";
    const total = /^([\d,]+) (finding|row)s?$/.exec(heading)?.[1].replaceAll(",", "");
    return [Number(total), document.querySelectorAll(rows).length];
  }, ROWS);
}

/** Clicks each link to a list, all of which must be counts, and returns their texts and targets. */
async function followCounts(page) {
  await loaded(page);
  const links = page.locator(LINKS_TO_LISTS);
  const all = await links.evaluateAll((found) =>
    found.map((one) => ({ text: one.textContent.trim(), href: one.getAttribute("href") })),
  );
  for (const [at, { text, href }] of all.entries()) {
    const total = Number(/^[\d,]+(?= |$)/.exec(text)?.[0].replaceAll(",", ""));
    assert.ok(total > 0, `"${text}" links to ${href}`);
    await links.nth(at).click();
    await page.waitForURL(`${project.url}/${href}`);
    const list = async () => [href, await sizeOfList(page)];
    await settles(list, [href, [total, Math.min(total, PAGE_SIZE)]]);
    await page.goBack();
    await settles(() => links.evaluateAll((found) => found.map((one) => one.getAttribute("href"))),
      all.map((one) => one.href));
  }
  return all;
}

describe("the counts of a target with several languages", () => {
  it("has the findings that a careless link would miss", async () => {
    const behindCells = async (language) =>
      (await project.get(`/findings?target=poly&hit_language=${language}&latest=true&waiting=true`))
        .findings;
    const all = [];
    for (const language of LANGUAGES)
      all.push(...(await behindCells(language)).map((one) => ({ ...one, hitIn: language })));
    assert.ok(all.some(({ language, hitIn, merged }) => language !== hitIn && merged.length === 0));
    assert.ok(all.some(({ merged }) => merged.includes(triaged.merged)));
    assert.ok(all.some(({ shrunk }) => !shrunk));
    assert.ok(all.some(({ state }) => state === "ignored"));
    assert.ok(all.some(({ known }) => known));
    assert.ok(all.some(({ novelty }) => novelty === "regression"));
    assert.ok(triaged.fixed && all.every(({ id }) => id !== triaged.fixed));
  });

  it("are right on the Overview, with every language unfolded", (test) =>
    tab.visit("/", async (page) => {
      for (const language of LANGUAGES) await button(card(page, "poly"), language).click();
      const links = await followCounts(page);
      const parts = ["new=", "=regression", "novelty=old", "shrunk=false", "lane=runs", "failing="];
      for (const part of parts)
        assert.ok(links.some(({ href }) => href.includes(part)), part);
      assert.ok(links.length >= 25, `only ${links.length} links`);
      test.diagnostic(`${links.length} links`);
    }));

  it("are right in every red cell, and in the map's summary", async (test) => {
    let cells = 0;
    let others = 0;
    for (const language of LANGUAGES) {
      const map = `/coverage?target=poly&language=${language}`;
      const { contexts, summary } = await project.get(`${map}&limit=1000`);
      const failing = contexts.flatMap((row) => Object.keys(row.findings));
      // The failing rows come first, so one page has them all.
      assert.ok(summary.contexts_failing > 0 && summary.contexts_failing <= PAGE_SIZE);
      await tab.visit(map, async (page) => {
        const links = await followCounts(page);
        assert.equal(await page.locator(".map .failing").count(), failing.length);
        assert.equal(await page.locator(".map a").count(), failing.length);
        cells += failing.length;
        others += links.length - failing.length;
      });
    }
    assert.ok(cells >= 100 && others >= LANGUAGES.length, `only ${cells} cells and ${others} links`);
    test.diagnostic(`${cells} cells, ${others} links`);
  });

  it("are right for families and for what a list leaves out, under any filters", async (test) => {
    const queries = ["", "state=open", "waiting=true", "q=comment", "hit_language=cpp&latest=true"];
    let links = 0;
    for (const query of queries.flatMap((one) => [one, `view=families&${one}`]))
      await tab.visit(`/findings?${query}`, async (page) => (links += (await followCounts(page)).length));
    assert.ok(links >= 25, `only ${links} links`);
    test.diagnostic(`${links} links`);
  });

  it("are right on the page of every finding", async (test) => {
    const { findings } = await project.get("/findings?all=true");
    let links = 0;
    for (const id of [...findings.map((one) => one.id), triaged.merged]) {
      const follow = async (page) => {
        const { length } = await followCounts(page);
        assert.ok(length > 0 || id === triaged.merged, `${id} has no link to its family`);
        links += length;
      };
      // A replay goes on after its page is left, and only two may run at once.
      await tab.visit(`/findings/${id}`, follow, { refusal: 429 });
    }
    assert.ok(links >= 15, `only ${links} links`);
    test.diagnostic(`${links} links`);
  });

  it("are not on the other pages, which would need a test here", async () => {
    for (const route of ["/reach", "/conformance"])
      await tab.visit(route, async (page) => assert.deepEqual(await followCounts(page), []));
  });
});
