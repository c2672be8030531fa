import { withQuery } from "../api.js";
import { count, percent, whole } from "../format.js";
import { useResource } from "../hooks.js";
import { Pager, Search, Select, Switch } from "../parts/filters.js";
import { Empty, Loaded, Title } from "../parts/page.js";
import { findingsLink } from "../route.js";
import { html } from "../vendor.js";
/** @import { Resource } from "../hooks.js" */
/** @import { Coverage, Status } from "../replies.js" */

const PAGE_SIZE = 50;
const SIGNS = { failing: "×", clean: "✓", untried: "·" };
/** @type {Record<string, [rows: number, columns: number] | undefined>} */
const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * The map is one stop for the Tab key, and the arrow keys move within it.
 * @param {KeyboardEvent & {currentTarget: HTMLTableSectionElement}} event
 */
function moveFocus(event) {
  const move = MOVES[event.key];
  const cell = /** @type {Element} */ (event.target).closest("td");
  if (!move || !cell || event.altKey || event.metaKey) return;
  event.preventDefault();
  const { sectionRowIndex } = /** @type {HTMLTableRowElement} */ (cell.parentElement);
  const row = event.currentTarget.rows[sectionRowIndex + move[0]];
  const next = row?.cells[cell.cellIndex + move[1]]?.querySelector("a");
  if (!next) return;
  event.currentTarget.querySelector("[tabindex='0']")?.setAttribute("tabindex", "-1");
  next.tabIndex = 0;
  next.focus();
}

/** @param {{coverage: Coverage, busy: boolean}} props */
function CoverageMap({ coverage: { target, language, kinds, contexts }, busy }) {
  const rows = contexts.map(({ context, cells }, row) => {
    const links = kinds.map((kind, column) => {
      const state = cells[kind] ?? "untried";
      const name = `${state}: ${kind} in ${context}`;
      return html`
        <td>
          <a class="cell ${state}" href=${findingsLink({ target, language, context, kind })}
            aria-label=${name} title=${name} tabindex=${row + column === 0 ? 0 : -1}>
            ${SIGNS[state]}
          </a>
        </td>
      `;
    });
    return html`<tr><th scope="row"><code>${context}</code></th>${links}</tr>`;
  });
  // The key drops the tab stop that moveFocus() has set, once the cells are others.
  const key = JSON.stringify([kinds, contexts.map(({ context }) => context)]);
  return html`
    <div class="card map" key=${key} aria-busy=${busy}>
      <table aria-label="Contexts by comment kind">
        <thead>
          <tr>
            <th scope="col">Context</th>
            ${kinds.map((kind) => html`<th scope="col"><span>${kind}</span></th>`)}
          </tr>
        </thead>
        <tbody onKeyDown=${moveFocus}>${rows}</tbody>
      </table>
    </div>
  `;
}

/** @param {{coverage: Coverage, status: Status}} props */
function Legend({ coverage, status }) {
  const sums = status.targets
    .find(({ target }) => target === coverage.target)
    ?.coverage.find(({ language }) => language === coverage.language);
  const facts = sums && [
    `${count(sums.contexts_tried, "context")} tried`,
    `${whole(sums.contexts_tried_exactly)} exactly`,
    `${whole(sums.contexts_failing)} failing`,
    `${percent(sums.gaps_left_out / (sums.gaps + sums.gaps_left_out || 1))} of gaps left out`,
  ];
  return html`
    <div class="row spread facts">
      <ul class="row" aria-label="Legend">
        ${Object.entries(SIGNS).map(
          ([state, sign]) => html`<li><span class="cell ${state}">${sign}</span> ${state}</li>`,
        )}
        <li class="hint">Arrow keys move between cells.</li>
      </ul>
      <span>${facts?.join(", ")}</span>
    </div>
  `;
}

/** @param {{query: Record<string, string>, status: Status}} props */
export function CoveragePage({ query, status }) {
  const { target, language, q, failing, offset } = query;
  /** @type {Resource<Coverage>} */
  const resource = useResource(
    withQuery("coverage", { target, language, q, failing, offset, limit: PAGE_SIZE }),
  );
  const { data } = resource;
  const none =
    q || failing
      ? html`<${Empty} title="No contexts match" />`
      : html`<${Empty} title="No contexts tried yet">The map fills as the gaps lane runs.<//>`;
  /** @param {Coverage} coverage */
  const show = (coverage) => html`
    ${coverage.total === 0 && none}
    ${
      coverage.contexts.length > 0 &&
      html`
      <${Legend} coverage=${coverage} status=${status} />
      <${CoverageMap} coverage=${coverage} busy=${resource.loading} />
    `
    }
    <${Pager} page=${coverage} />
  `;
  return html`
    <div class="row heading">
      <${Title} text="Coverage" />
      <span class="muted" role="status">${data && count(data.total, "context")}</span>
    </div>
    <div class="row inline" role="search">
      <${Search} label="Search contexts" value=${q} />
      <${Select} label="Target" name="target" value=${target ?? data?.target ?? ""}
        options=${status.targets.map((one) => one.target)} resets="language" />
      <${Select} label="Language" name="language" value=${language ?? data?.language ?? ""}
        options=${data?.languages ?? []} />
      <${Switch} label="Only failing" name="failing" on="true" value=${failing} />
    </div>
    <${Loaded} resource=${resource} show=${show} />
  `;
}
