// A tab of headless Chromium on a project's daemon, and what the tests ask of its pages.
// $CHROMIUM names the browser. With $FUZZD_SCREENSHOTS, pictures of the pages go to that folder.
import assert from "node:assert/strict";
import path from "node:path";
import { chromium } from "playwright-core";
import { eventually, PATIENCE, TOKEN } from "./project.js";

export const card = (page, name) => page.getByRole("region", { name, exact: true });
export const alerts = (page) => page.getByRole("list", { name: "Needs attention" });
export const button = (scope, name) => scope.getByRole("button", { name, exact: true });
export const figure = (page, name) => page.getByRole("figure", { name, exact: true });
export const link = (scope, name) => scope.getByRole("link", { name, exact: true });
export const shows = (scope, text) => scope.getByText(text, { exact: true }).first().waitFor();

export function settles(read, expected) {
  return eventually(async () => assert.deepEqual(await read(), expected));
}

export function reads(locator, texts) {
  return settles(() => locator.allTextContents(), texts);
}

export function hasFocus(locator) {
  return settles(() => locator.evaluate((element) => element === document.activeElement), true);
}

export async function giveToken(page, token = TOKEN) {
  await page.getByRole("dialog").getByLabel("Token").fill(token);
  await page.keyboard.press("Enter");
}

/** Waits until the page has drawn the replies to all of its requests. */
export async function loaded(page) {
  await page.locator("main h1").waitFor();
  await page.waitForFunction(() => !document.querySelector(".loading, [aria-busy=true]"));
}

export async function tabTo(locator) {
  await locator.waitFor();
  const page = locator.page();
  const focused = locator.and(page.locator(":focus-visible"));
  for (let stops = 0; (await focused.count()) === 0; ++stops) {
    assert.ok(stops < 40, `Tab does not reach ${locator}`);
    await page.keyboard.press("Tab");
  }
}

/** The page is no wider than the window, and has the colours of this scheme. */
export async function fits(page, name, colorScheme) {
  const { overflow, colours } = await page.locator("html").evaluate((root) => {
    const { backgroundColor, color } = getComputedStyle(document.body);
    return { overflow: root.scrollWidth - root.clientWidth, colours: [backgroundColor, color] };
  });
  assert.equal(overflow, 0, name);
  const [paper, ink] = colours.map((colour) => Number(colour.match(/\d+/g)[1]));
  assert.ok(colorScheme === "dark" ? ink > paper + 128 : paper > ink + 128, name);
  const folder = process.env.FUZZD_SCREENSHOTS;
  const file = folder && path.join(folder, `${name}-${page.viewportSize().width}.png`);
  if (file) await page.screenshot({ path: file, fullPage: true });
}

/** The tests of a file share one tab, as a new profile costs more than most of them. */
export class Tab {
  problems = [];

  constructor(project) {
    this.project = project;
  }

  async open() {
    const { problems, project } = this;
    this.browser = await chromium.launch({
      executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
      // Without the rule, Chromium calls home.
      args: ["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    });
    const page = await this.browser.newPage({ permissions: ["clipboard-read", "clipboard-write"] });
    page.setDefaultTimeout(PATIENCE);
    page.on("pageerror", (error) => problems.push(error.stack));
    page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
    page.on("request", (request) => {
      if (!request.url().startsWith(`${project.url}/`)) problems.push(request.url());
    });
    page.on("dialog", (dialog) => {
      problems.push(`a script ran: ${dialog.message()}`);
      dialog.dismiss();
    });
    this.page = page;
  }

  async close() {
    await this.browser?.close();
  }

  /** Loads the page afresh, with no token. Any problem fails, but for the `refusal` statuses. */
  async visit(route, use, { refusal, colorScheme = "light", width = 1280, height = 800 } = {}) {
    const { page } = this;
    await page.setViewportSize({ width, height });
    await page.emulateMedia({ colorScheme });
    try {
      await page.goto(`${this.project.url}/#${route}`);
      await use(page);
    } finally {
      await page.evaluate(() => sessionStorage.clear());
      await page.goto("about:blank");
      const unexpected = (problem) =>
        ![refusal].flat().some((status) => problem.includes(`status of ${status} `));
      assert.deepEqual(this.problems.splice(0).filter(unexpected), []);
    }
  }
}
