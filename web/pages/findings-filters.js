// The controls above the list of findings. Each filter in force has a chip that removes it.
import { date } from "../format.js";
import { Chip, Search, Select, Switch } from "../parts/filters.js";
import { html } from "../vendor.js";
/** @import { Status } from "../replies.js" */

const STATES = ["open", "reopened", "fixed", "ignored", "known", "unconfirmed"];
const NOVELTIES = Object.entries({ regression: "Regressions", old: "Old bugs" });
const SORTS = Object.entries({ hits: "Most hits", newest: "Newest", size: "Smallest" });
const HOURS_BACK = Object.entries({ "Last day": 24, "Last week": 7 * 24, "Last month": 30 * 24 });

/** Every filter of the API, and what its chip says before the value. */
const FILTERS = {
  q: "search",
  target: "target",
  oracle: "oracle",
  state: "state",
  novelty: "novelty",
  language: "language",
  family: "family",
  since: "opened since",
  until: "opened before",
  lane: "hit in lane",
  hit_language: "hit in language",
  context: "hit in context",
  kind: "hit of kind",
  latest: "latest",
  new: "new",
  shrunk: "shrunk",
  waiting: "waiting",
  all: "all",
};

/** @type {Record<string, string | undefined>} */
const PHRASES = {
  "latest=true": "fails on the last swept build",
  "new=true": "only new",
  "shrunk=true": "only shrunk",
  "shrunk=false": "only unshrunk",
  "waiting=true": "unshrunk too",
  "all=true": "unconfirmed and unshrunk too",
};

/**
 * The part of a URL's query that decides which findings are listed.
 * @param {Record<string, string>} query
 */
export function filtersOf(query) {
  return Object.fromEntries(
    Object.entries(query).filter(([name, value]) => value && Object.hasOwn(FILTERS, name)),
  );
}

/** @param {string} text Seconds since 1970, unless the URL was typed. */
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

/** @param {{query: Record<string, string>}} props */
function Chips({ query }) {
  const chips = Object.entries(FILTERS).flatMap(([name, label]) => {
    if (!query[name]) return [];
    const phrase = PHRASES[`${name}=${query[name]}`];
    const value = name === "since" || name === "until" ? describeTime(query[name]) : query[name];
    return html`
      <${Chip} key=${name} name=${name} label=${phrase ?? label} value=${phrase ? "" : value} />
    `;
  });
  if (chips.length === 0) return null;
  return html`
    <div class="row" role="group" aria-label="Filters in force">
      ${chips}<a href="#/findings">Clear filters</a>
    </div>
  `;
}

/** @param {{query: Record<string, string>, status: Status}} props */
export function Filters({ query, status: { targets, oracles, lanes } }) {
  const names = targets.map((one) => one.target);
  const languages = targets.flatMap((one) => one.lanes.map((lane) => lane.language));
  /**
   * @param {string} label
   * @param {string} name
   * @param {unknown[]} options
   */
  const select = (label, name, options, any = "Any") => html`
    <${Select} label=${label} name=${name} value=${query[name]} options=${options} any=${any} />
  `;
  return html`
    <div class="stack" role="search">
      <div class="row">
        <${Search} label="Search findings" value=${query.q} />
        <${Switch} label="Only new" name="new" on="true" value=${query.new} />
        <${Switch} label="Include unshrunk" name="waiting" on="true" value=${query.waiting} />
        <${Switch} label="By family" name="view" on="families" value=${query.view} />
      </div>
      <div class="filters">
        ${select("Target", "target", names)}
        ${select("Language", "language", [...new Set(languages)].sort())}
        ${select("Oracle", "oracle", oracles)}
        ${select("State", "state", STATES)}
        ${select("Novelty", "novelty", NOVELTIES)}
        ${select("Lane", "lane", lanes)}
        ${select("Opened", "since", sinceOptions(query.since), "Any time")}
        ${query.view !== "families" && select("Sort", "sort", SORTS, "Most severe")}
      </div>
      <${Chips} query=${query} />
    </div>
  `;
}
