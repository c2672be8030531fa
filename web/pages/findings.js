// The findings that the URL's filters keep, one by one or by family.
import { withQuery } from "../api.js";
import { count } from "../format.js";
import { useResource } from "../hooks.js";
import { findingsPath, UNSHRUNK } from "../lists.js";
import { FindingCount } from "../parts/counts.js";
import { Pager } from "../parts/filters.js";
import { FindingList } from "../parts/finding-list.js";
import { Empty, Loaded, Table, Title } from "../parts/page.js";
import { html } from "../vendor.js";
import { Filters, filtersOf } from "./findings-filters.js";
/** @import { Resource } from "../hooks.js" */
/** @import { Families, Findings, Status } from "../replies.js" */
/** @typedef {Record<string, string>} Chosen */

const PAGE_SIZE = 50;

/** @param {{page: Families, filters: Chosen}} props */
function FamilyTable({ page, filters }) {
  const rows = page.families.map(
    ({ target, family, findings }) => html`
      <tr key="${target} ${family}">
        <th scope="row">${family}</th>
        <td>${target}</td>
        <td><${FindingCount} total=${findings} filters=${{ ...filters, target, family }} /></td>
      </tr>
    `,
  );
  const columns = ["Family", "Target", "Findings"];
  return html`
    <${Table} name="Families" kind="numbers families" columns=${columns}><tbody>${rows}</tbody><//>
  `;
}

/** @param {{page: Findings, filters: Chosen}} props */
function LeftOut({ page: { waiting }, filters }) {
  if (!waiting || filters.shrunk === "false") return null;
  if (!filters.shrunk && [filters.waiting, filters.all].includes("true")) return null;
  const unshrunk = { ...UNSHRUNK, ...filters, shrunk: "false" };
  return html`
    <span class="muted">
      and <${FindingCount} total=${waiting} noun="unshrunk finding" filters=${unshrunk} />, not listed
    </span>
  `;
}

/** @param {{query: Chosen, status: Status}} props */
export function FindingsPage({ query, status }) {
  const filters = filtersOf(query);
  const paged = { ...filters, offset: query.offset, limit: PAGE_SIZE };
  /** @type {Resource<Findings | Families>} */
  const resource = useResource(
    query.view === "families"
      ? withQuery("families", paged)
      : findingsPath({ ...paged, sort: query.sort }),
  );
  const { data, loading } = resource;
  const none = Object.keys(filters).length > 0 ? "No findings match" : "No findings yet";
  /** @param {Findings | Families} page */
  const rows = (page) =>
    "families" in page
      ? html`<${FamilyTable} page=${page} filters=${filters} />`
      : html`<${FindingList} label="Findings" findings=${page.findings} />`;
  /** @param {Findings | Families} page */
  const show = (page) => html`
    <div class="stack" aria-busy=${loading}>
      ${page.total === 0 && html`<${Empty} title=${none} />`}
      ${page.offset < page.total && html`<div class="card list">${rows(page)}</div>`}
      <${Pager} page=${page} />
    </div>
  `;
  const total = data && count(data.total, "families" in data ? "family" : "finding");
  return html`
    <div class="row heading">
      <${Title} text="Findings" />
      <span class="muted" role="status">${total}</span>
      ${!loading && data && "findings" in data && html`<${LeftOut} page=${data} filters=${filters} />`}
    </div>
    <${Filters} query=${query} status=${status} />
    <${Loaded} resource=${resource} show=${show} />
  `;
}
