// The frame around the pages.
import { useResource } from "./hooks.js";
import { ConformancePage } from "./pages/conformance.js";
import { CoveragePage } from "./pages/coverage.js";
import { FindingPage } from "./pages/finding.js";
import { FindingsPage } from "./pages/findings.js";
import { OverviewPage } from "./pages/overview.js";
import { ReachPage } from "./pages/reach.js";
import { Empty, Loaded, Title } from "./parts/page.js";
import { Glossary } from "./parts/terms.js";
import { useRoute } from "./route.js";
import { html, render, useLayoutEffect, useRef } from "./vendor.js";
import { returnTo } from "./visits.js";
/** @import { Resource } from "./hooks.js" */
/** @import { Status } from "./replies.js" */

const SECTIONS = [
  { name: "Overview", href: "#/", paths: /^\/$/ },
  { name: "Findings", href: "#/findings?state=open", paths: /^\/findings/ },
  { name: "Coverage", href: "#/coverage", paths: /^\/coverage/ },
  { name: "Reach", href: "#/reach", paths: /^\/reach/ },
  { name: "Conformance", href: "#/conformance", paths: /^\/conformance/ },
];

/** @param {{path: string, query: Record<string, string>, status: Status, reload(): void}} props */
function Page({ path, query, status, reload }) {
  if (path === "/")
    return html`<${OverviewPage} query=${query} status=${status} reload=${reload} />`;
  if (path === "/findings") return html`<${FindingsPage} query=${query} status=${status} />`;
  if (path === "/coverage") return html`<${CoveragePage} query=${query} status=${status} />`;
  if (path === "/reach") return html`<${ReachPage} status=${status} />`;
  if (path === "/conformance") return html`<${ConformancePage} query=${query} status=${status} />`;
  const id = /^\/findings\/([\w-]+)$/.exec(path)?.[1];
  if (id) return html`<${FindingPage} key=${id} id=${id} />`;
  return html`
    <${Title} text="No such page" />
    <${Empty} title="Nothing is at this address"><a href="#/">Go to the overview</a><//>
  `;
}

function focusSearch() {
  const search = /** @type {HTMLInputElement | null} */ (document.querySelector("[type=search]"));
  search?.focus();
  search?.select();
  return search !== null;
}

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  if (event.key !== "/" || event.ctrlKey || event.metaKey || event.altKey) return;
  const focused = /** @type {Element} */ (event.target);
  if (focused.closest("input:not([type=checkbox]), textarea, dialog")) return;
  event.preventDefault();
  if (focusSearch()) return;
  addEventListener("hashchange", () => requestAnimationFrame(focusSearch), { once: true });
  location.hash = SECTIONS[1].href;
}

function App() {
  const route = useRoute();
  const { path, query } = route;
  /** @type {Resource<Status>} */
  const status = useResource("status", { every: path === "/" ? 2 : 30 });
  const main = useRef(/** @type {HTMLElement | null} */ (null));
  const shown = useRef(path);

  // As after a page load, reading and tabbing start from the top, or from where they were left.
  useLayoutEffect(() => {
    if (shown.current !== path) main.current?.focus({ preventScroll: true });
    shown.current = path;
    if (route.place) return returnTo(route.place);
    if (!route.byControl) scrollTo(0, 0);
    return undefined;
  }, [route]);

  /** @param {Status} data */
  const page = (data) =>
    html`<${Page} path=${path} query=${query} status=${data} reload=${status.reload} />`;
  return html`
    <header class="top">
      <span class="brand"><img src="assets/icon.svg" alt="" width="24" height="24" />fuzzd</span>
      <nav aria-label="Main">
        ${SECTIONS.map(
          ({ name, href, paths }) =>
            html`<a href=${href} aria-current=${paths.test(path) ? "page" : null}>${name}</a>`,
        )}
      </nav>
      <span class="version muted">${status.data?.version}</span>
    </header>
    <main class="stack" tabindex="-1" ref=${main}>
      <${Loaded} resource=${status} show=${page} />
    </main>
    <footer><${Glossary} /></footer>
  `;
}

addEventListener("keydown", onKeyDown);
render(html`<${App} />`, /** @type {HTMLElement} */ (document.getElementById("app")));
