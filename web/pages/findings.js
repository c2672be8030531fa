import { withQuery } from "../api.js";
import { count, date } from "../format.js";
import { useResource } from "../hooks.js";
import { Pager, Search, Select, Switch } from "../parts/filters.js";
import { FindingList } from "../parts/finding-list.js";
import { Empty, Loaded, Title } from "../parts/page.js";
import { filterLink } from "../route.js";
import { html } from "../vendor.js";
/** @import { Resource } from "../hooks.js" */
/** @import { Findings, Status } from "../replies.js" */

const PAGE_SIZE = 50;
const STATES = ["open", "reopened", "fixed", "ignored", "known", "unconfirmed"];
const SORTS = Object.entries({ hits: "Most hits", newest: "Newest", size: "Smallest" });
const HOURS_BACK = Object.entries({ "Last day": 24, "Last week": 7 * 24, "Last month": 30 * 24 });
/** Filters that only links set. */
const CHIPS = ["context", "kind", "until"];
const FILTERS = ["q", "target", "oracle", "state", "lane", "language", "since", ...CHIPS];

/** @param {string} text Seconds since 1970, unless the URL was mistyped. */
function describeTime(text) {
  return /^\d{1,11}(\.\d+)?$/.test(text) ? date(Number(text)) : text;
}

/** @param {string | undefined} since */
function sinceOptions(since) {
  const hour = Math.floor(Date.now() / 3_600_000);
  const options = HOURS_BACK.map(([text, hours]) => [String(3600 * (hour - hours)), text]);
  if (!since || options.some(([value]) => value === since)) return options;
  return [...options, [since, `Since ${describeTime(since)}`]];
}

/** @param {{query: Record<string, string>, status: Status}} props */
function Filters({ query, status: { targets, oracles, lanes } }) {
  const languages = targets.flatMap((target) => target.lanes.map((lane) => lane.language));
  /**
   * @param {string} label
   * @param {string} name
   * @param {unknown[]} options
   */
  const select = (label, name, options, any = "Any") => html`
    <${Select} label=${label} name=${name} value=${query[name]} options=${options} any=${any} />
  `;
  /** @param {string} name */
  const chip = (name) => {
    const value = name === "until" ? describeTime(query[name]) : query[name];
    return html`
      <a class="chip" href=${filterLink({ [name]: null })} aria-label="Remove ${name} ${value}">
        ${name} <code>${value}</code> ×
      </a>
    `;
  };
  return html`
    <div class="stack" role="search">
      <${Search} label="Search findings" value=${query.q} />
      <div class="filters">
        ${select(
          "Target",
          "target",
          targets.map((target) => target.target),
        )}
        ${select("Oracle", "oracle", oracles)}
        ${select("State", "state", STATES)}
        ${select("Lane", "lane", lanes)}
        ${select("Language", "language", [...new Set(languages)].sort())}
        ${select("Opened", "since", sinceOptions(query.since), "Any time")}
        ${select("Sort", "sort", SORTS, "Most severe")}
      </div>
      <div class="row">
        <${Switch} label="Include unshrunk" name="shrunk" on="any" value=${query.shrunk} />
        ${CHIPS.filter((name) => query[name]).map(chip)}
        ${FILTERS.some((name) => query[name]) && html`<a href="#/findings">Clear filters</a>`}
      </div>
    </div>
  `;
}

/** @param {{query: Record<string, string>, status: Status}} props */
export function FindingsPage({ query, status }) {
  const filters = Object.fromEntries(FILTERS.map((name) => [name, query[name]]));
  const shrunk = query.shrunk === "any" ? null : query.shrunk || "true";
  const waiting = shrunk === null ? "true" : null;
  const { sort, offset } = query;
  /** @type {Resource<Findings>} */
  const resource = useResource(
    withQuery("findings", { ...filters, shrunk, waiting, sort, offset, limit: PAGE_SIZE }),
  );
  const total = resource.data && count(resource.data.total, "finding");
  const filtered = FILTERS.some((name) => query[name]);
  const none = html`
    <${Empty} title=${filtered ? "No findings match" : "No findings yet"}>
      ${
        shrunk === "true" &&
        html`Unshrunk ones are left out. <a href=${filterLink({ shrunk: "any" })}>Include them</a>`
      }
    <//>
  `;
  /** @param {Findings} page */
  const show = (page) => html`
    ${page.total === 0 && none}
    ${
      page.findings.length > 0 &&
      html`
      <div class="card list">
        <${FindingList} label="Findings" findings=${page.findings} busy=${resource.loading} />
      </div>
    `
    }
    <${Pager} page=${page} />
  `;
  return html`
    <div class="row heading">
      <${Title} text="Findings" />
      <span class="muted" role="status">${total}</span>
    </div>
    <${Filters} query=${query} status=${status} />
    <${Loaded} resource=${resource} show=${show} />
  `;
}
