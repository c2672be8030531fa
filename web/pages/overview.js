import { withQuery } from "../api.js";
import { compact, count, date, whole } from "../format.js";
import { useResource } from "../hooks.js";
import { Chart } from "../parts/chart.js";
import { Select } from "../parts/filters.js";
import { FindingList } from "../parts/finding-list.js";
import { Card, Empty, Loaded, Title } from "../parts/page.js";
import { findingsLink } from "../route.js";
import { html, useMemo } from "../vendor.js";
import { TargetCard } from "./overview-target.js";
/** @import { Findings, Status, Target, Timeline } from "../replies.js" */

const NEW_FINDINGS_SHOWN = 3;
const DAY = 86400;
/** @type {Record<string, number | undefined>} */
const PERIODS = { hour: 3600, day: DAY, week: 7 * DAY, month: 30 * DAY };

/** @param {{targets: Target[]}} props */
function Totals({ targets }) {
  /** @param {(target: Target) => number} of */
  const sum = (of) => targets.reduce((total, target) => total + of(target), 0);
  const probes = sum(({ lanes }) => lanes.reduce((total, lane) => total + lane.probes, 0));
  const totals = [
    ["New findings", whole(sum((target) => target.new_findings))],
    ["Open findings", whole(sum((target) => target.findings))],
    ["Unshrunk findings", whole(sum((target) => target.unshrunk))],
    ["Probes", compact(probes)],
  ];
  const cards = totals.map(
    ([name, value]) => html`<div class="card"><dt>${name}</dt><dd>${value}</dd></div>`,
  );
  return html`<dl class="totals">${cards}</dl>`;
}

/** @param {{target: Target}} props */
function NewFindings({ target }) {
  const query = { target: target.target, state: "open", since: target.new_since };
  const resource = useResource(
    withQuery("findings", { ...query, shrunk: "true", limit: NEW_FINDINGS_SHOWN }),
    { every: 10, revision: `${target.new_findings} ${target.findings}` },
  );
  /** @param {Findings} page */
  const show = ({ total, findings }) => html`
    <div class="row spread">
      <h3>${target.target} <span class="muted">since ${date(target.new_since ?? 0)}</span></h3>
      <a href=${findingsLink(query)}>${count(total, "new finding")}</a>
    </div>
    <${FindingList} label="New findings of ${target.target}" findings=${findings} />
  `;
  return html`<div><${Loaded} resource=${resource} show=${show} /></div>`;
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
export function OverviewPage({ query, status: { targets, config_error }, reload }) {
  const withNew = targets.filter((target) => target.new_findings > 0);
  const start = html`
    <${Empty} title="No targets yet">
      Add one to <code>fuzzd.toml</code>, or run <code>fuzzctl run --target NAME --for 5m</code>.
    <//>
  `;
  const results = html`
    <${Totals} targets=${targets} />
    <${Card} title="New since the last run">
      ${withNew.map((target) => html`<${NewFindings} key=${target.target} target=${target} />`)}
      ${withNew.length === 0 && html`<p class="muted">No finding has opened or reopened.</p>`}
    <//>
    <div class="targets">
      ${targets.map(
        (target) => html`<${TargetCard} key=${target.target} target=${target} reload=${reload} />`,
      )}
    </div>
    <${OverTime} query=${query} targets=${targets} />
  `;
  return html`
    <${Title} text="Overview" />
    ${
      config_error &&
      html`
      <p class="notice bad" role="alert">
        The config did not load, so the old one is still in force: <code>${config_error}</code>
      </p>
    `
    }
    ${targets.length === 0 ? start : results}
  `;
}
