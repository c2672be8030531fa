import { withQuery } from "../api.js";
import { count, whole } from "../format.js";
import { useResource } from "../hooks.js";
import { Search, Select } from "../parts/filters.js";
import { Badge, Pin, Time } from "../parts/marks.js";
import { Empty, Loaded, Title } from "../parts/page.js";
import { html } from "../vendor.js";
import { Failures, FoldedCases } from "./conformance-cases.js";
import { Problems } from "./conformance-gates.js";
import { History, historyOf } from "./conformance-history.js";
import { Requirements } from "./conformance-requirements.js";
/** @import { Resource } from "../hooks.js" */
/** @import { Conformance, Status, Suite, SuiteRun } from "../replies.js" */

const REFRESH_SECONDS = 30;
const NO_REPORT = { cases: [], problems: [], requirements: [] };

/**
 * What of a suite holds this text, in either case.
 * @param {Suite} suite
 * @param {string} text
 */
function search({ runs, latest }, text) {
  const wanted = text.toLowerCase();
  /** @param {(string | null)[]} fields */
  const holds = (fields) => fields.some((field) => field?.toLowerCase().includes(wanted));
  const report = latest ?? NO_REPORT;
  const cases = report.cases.filter((one) =>
    holds([one.id, one.file, one.heading, ...one.decisions, ...one.requirements]),
  );
  const ids = new Set(cases.map(({ id }) => id));
  return {
    cases,
    problems: report.problems.filter((one) => holds([one.gate, one.file, one.message])),
    requirements: report.requirements.filter((one) =>
      holds([one.id, one.area, one.statement, ...one.cases]),
    ),
    history: historyOf(runs).filter(({ id }) => ids.has(id) || holds([id])),
  };
}

/** @param {{run: SuiteRun}} props */
function Summary({ run }) {
  const { passed, failed, skipped } = run;
  const counts = `${whole(passed)} passed, ${whole(failed)} failed, ${whole(skipped)} skipped`;
  const verdict = run.ok || failed > 0 ? counts : `${counts}, but a gate failed`;
  return html`
    <div class="row facts">
      ${run.error === null && html`<strong>${verdict}</strong>`}
      <${Pin} version=${run.version} pin=${run.pin} />
      <${Time} at=${run.ran_at} />
    </div>
    ${run.error !== null && html`<p class="notice bad">The suite could not run: ${run.error}</p>`}
  `;
}

/** @param {{suite: Suite, text: string}} props */
function Results({ suite, text }) {
  const found = search(suite, text);
  if (text && Object.values(found).every((list) => list.length === 0))
    return html`<p class="muted">Nothing in this suite matches.</p>`;
  /** @param {string} status */
  const cases = (status) => found.cases.filter((one) => one.status === status);
  return html`
    <${Failures} cases=${cases("fail")} />
    <${Problems} problems=${found.problems} />
    <${History} runs=${suite.runs} rows=${found.history} />
    <${Requirements} requirements=${found.requirements} cases=${suite.latest?.cases ?? []} />
    <${FoldedCases} noun="skipped case" cases=${cases("skip")} />
    <${FoldedCases} noun="passing case" cases=${cases("pass")} />
  `;
}

/** @param {{suite: Suite, text: string}} props */
function SuiteCard({ suite, text }) {
  const run = suite.runs.at(0);
  const verdict = !run ? "not run yet" : run.error !== null ? "error" : run.ok ? "pass" : "fail";
  return html`
    <section class="card stack suite" aria-label="${suite.suite} on ${suite.target}">
      <div class="row">
        <h2>${suite.suite} <span class="muted">on ${suite.target}</span></h2>
        <span role="status"><${Badge} word=${verdict} /></span>
      </div>
      ${run && html`<${Summary} run=${run} /><${Results} suite=${suite} text=${text} />`}
    </section>
  `;
}

/** @param {{target?: string, status: Status}} props */
function NoSuites({ target, status }) {
  const name = JSON.stringify(target || (status.targets.at(0)?.target ?? "prettier"));
  const example = `[suite.docs]\ntarget = ${name}\npaths = ["docs", "tests/fixtures"]`;
  return html`
    <div class="no-suites">
      <${Empty} title=${target ? `No suite has run on ${target}` : "No suite has run yet"}>
        A suite holds a target to your fixtures, examples and requirements.${" "}
        Add one to <code>fuzzd.toml</code>, and the daemon runs it on each new build.${" "}
        To try it now, run <code>fuzzctl conform</code>.
      <//>
      <pre class="card"><code>${example}</code></pre>
    </div>
  `;
}

/** @param {{query: Record<string, string>, status: Status}} props */
export function ConformancePage({ query: { target, q = "" }, status }) {
  /** @type {Resource<Conformance>} */
  const resource = useResource(withQuery("conformance", { target }), { every: REFRESH_SECONDS });
  const { data } = resource;
  /** @param {Suite} suite */
  const card = (suite) =>
    html`<${SuiteCard} key="${suite.suite} ${suite.target}" suite=${suite} text=${q} />`;
  /** @param {Conformance} conformance */
  const show = ({ suites }) =>
    suites.length > 0 ? suites.map(card) : html`<${NoSuites} target=${target} status=${status} />`;
  return html`
    <div class="row heading">
      <${Title} text="Conformance" />
      <span class="muted" role="status">${data && count(data.suites.length, "suite")}</span>
    </div>
    <div class="row inline" role="search">
      <${Search} label="Search cases and requirements" value=${q} />
      <${Select} label="Target" name="target" value=${target} any="Any"
        options=${status.targets.map((one) => one.target)} />
    </div>
    <${Loaded} resource=${resource} show=${show} />
  `;
}
