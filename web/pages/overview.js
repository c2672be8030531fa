import { withQuery } from "../api.js";
import { compact } from "../format.js";
import { useResource } from "../hooks.js";
import { NEW, OPEN, REGRESSIONS, UNSHRUNK } from "../lists.js";
import { Chart } from "../parts/chart.js";
import { AskedCount } from "../parts/counts.js";
import { Select } from "../parts/filters.js";
import { Card, Empty, Loaded, Title } from "../parts/page.js";
import { Term } from "../parts/terms.js";
import { html, useMemo } from "../vendor.js";
import { Alerts } from "./overview-alerts.js";
import { NewFindings, Regressions } from "./overview-findings.js";
import { TargetCard } from "./overview-target.js";
/** @import { Status, Target, Timeline } from "../replies.js" */

const DAY = 86400;
/** @type {Record<string, number | undefined>} */
const PERIODS = { hour: 3600, day: DAY, week: 7 * DAY, month: 30 * DAY };

const TOTALS = /** @type {const} */ ([
  { name: "New findings", word: "new", filters: NEW, field: "new_findings" },
  { name: "Regressions", word: "regression", filters: REGRESSIONS, field: "regressions" },
  { name: "Open findings", word: "finding", filters: OPEN, field: "findings" },
  { name: "Unshrunk findings", word: "unshrunk", filters: UNSHRUNK, field: "unshrunk" },
]);

/** @param {{targets: Target[]}} props */
function Totals({ targets }) {
  /** @type {(name: string, word: string, value: unknown) => unknown} */
  const card = (name, word, value) =>
    html`<div class="card"><dt><${Term} word=${word} text=${name} /></dt><dd>${value}</dd></div>`;
  const counts = TOTALS.map(({ name, word, filters, field }) => {
    const revision = targets.map((target) => target[field]).join();
    return card(name, word, html`<${AskedCount} filters=${filters} revision=${revision} />`);
  });
  const probes = targets.flatMap(({ lanes }) => lanes).reduce((sum, lane) => sum + lane.probes, 0);
  return html`<dl class="totals">${counts}${card("Probes", "probe", compact(probes))}</dl>`;
}

/** @param {{timeline: Timeline}} props */
function Charts({ timeline: { step, points } }) {
  const [open, rate] = useMemo(() => {
    const times = points.map((point) => point.at);
    return [
      [times, points.map((point) => point.open)],
      [times, points.map((point) => point.probes / step)],
    ];
  }, [points]);
  if (points.length === 0) return html`<${Empty} title="No runs in this period" />`;
  return html`
    <div class="pair">
      <${Chart} title="Open findings" data=${open} tone="bad" counts />
      <${Chart} title="Probes per second" data=${rate} tone="info" />
    </div>
  `;
}

/** @param {{query: Record<string, string>, targets: Target[]}} props */
function OverTime({ query: { target, period }, targets }) {
  const seconds = PERIODS[period];
  // In whole minutes, so that the path does not change with every poll.
  const since = seconds ? 60 * Math.floor(Date.now() / 60_000) - seconds : null;
  const resource = useResource(withQuery("timeline", { target, since }), { every: 6 });
  const periods = Object.keys(PERIODS).map((name) => [name, `Last ${name}`]);
  const tools = html`
    <div class="row inline">
      <${Select} label="Target" name="target" value=${target} any="All"
        options=${targets.map((one) => one.target)} />
      <${Select} label="Period" name="period" value=${period} any="All" options=${periods} />
    </div>
  `;
  /** @param {Timeline} timeline */
  const show = (timeline) => html`<${Charts} timeline=${timeline} />`;
  return html`
    <${Card} title="Over time" tools=${tools}><${Loaded} resource=${resource} show=${show} /><//>
  `;
}

/** @param {{query: Record<string, string>, status: Status, reload(): void}} props */
export function OverviewPage({ query, status, reload }) {
  const { targets, sweeping } = status;
  const start = html`
    <${Empty} title="No targets yet">
      Add one to <code>fuzzd.toml</code>, or run <code>fuzzctl run --target NAME --for 5m</code>.
    <//>
  `;
  const results = html`
    <${Totals} targets=${targets} />
    <${Regressions} targets=${targets} />
    <${NewFindings} targets=${targets} reload=${reload} />
    <div class="targets">
      ${targets.map(
        (target) => html`
          <${TargetCard} key=${target.target} target=${target} sweeping=${sweeping} reload=${reload} />
        `,
      )}
    </div>
    <${OverTime} query=${query} targets=${targets} />
  `;
  return html`
    <${Title} text="Overview" />
    <${Alerts} status=${status} />
    ${targets.length === 0 ? start : results}
  `;
}
