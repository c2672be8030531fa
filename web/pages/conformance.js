import { withQuery } from "../api.js";
import { count, whole } from "../format.js";
import { useResource } from "../hooks.js";
import { Chip, Search, Select } from "../parts/filters.js";
import { Badge, Pin, Time } from "../parts/marks.js";
import { Empty, Loaded, Title } from "../parts/page.js";
import { suiteTrouble } from "../parts/suites.js";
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
  const wanted = text.trim().toLowerCase();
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

/** @param {{suite: Suite}} props */
function Caveat({ suite }) {
  const trouble = suiteTrouble(suite);
  if (suite.stale) {
    return html`
      <p class="notice warn">
        <b>This verdict is stale</b>, as ${suite.reason}. What is below may no longer hold.${" "}
        To run the suite now, use <code>fuzzctl conform</code>.
      </p>
    `;
  }
  if (!trouble || !["not-run", "no-target"].includes(suite.state)) return null;
  return html`<p class="notice ${trouble.tone}">The suite ${trouble.verdict}: ${trouble.detail}</p>`;
}

/** @param {{suite: Suite, text: string}} props */
function SuiteCard({ suite, text }) {
  const { state, stale } = suite;
  const run = suite.runs.at(0);
  const where = suite.target === null ? "" : ` on ${suite.target}`;
  const verdict = stale
    ? html`<${Badge} word="stale" text="stale, was ${state}" />`
    : html`<${Badge} word=${state} text=${state.replace("-", " ")} />`;
  return html`
    <section class="card stack suite" aria-label="${suite.suite}${where}">
      <div class="row">
        <h2>${suite.suite}<span class="muted">${where}</span></h2>
        <span role="status">${verdict}</span>
      </div>
      <${Caveat} suite=${suite} />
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
      <${Empty} title=${target ? `${target} has no suite` : "No suites yet"}>
        A suite holds a target to your fixtures, examples and requirements.${" "}
        Add one to <code>fuzzd.toml</code>, and the daemon runs it on each new build.${" "}
        To try it now, run <code>fuzzctl conform</code>.
      <//>
      <pre class="card"><code>${example}</code></pre>
    </div>
  `;
}

/** @param {{query: Record<string, string>, status: Status}} props */
export function ConformancePage({ query: { target, suite: name, q = "" }, status }) {
  /** @type {Resource<Conformance>} */
  const resource = useResource(withQuery("conformance", { target }), { every: REFRESH_SECONDS });
  const suites = resource.data?.suites.filter(({ suite }) => !name || suite === name);
  /** @param {Suite} suite */
  const card = (suite) =>
    html`<${SuiteCard} key="${suite.suite} ${suite.target}" suite=${suite} text=${q} />`;
  const none = name
    ? html`<${Empty} title="No suites match" />`
    : html`<${NoSuites} target=${target} status=${status} />`;
  const show = () => (suites?.length ? suites.map(card) : none);
  return html`
    <div class="row heading">
      <${Title} text="Conformance" />
      <span class="muted" role="status">${suites && count(suites.length, "suite")}</span>
    </div>
    <div class="row inline" role="search">
      <${Search} label="Search cases and requirements" value=${q} />
      <${Select} label="Target" name="target" value=${target} any="Any"
        options=${status.targets.map((one) => one.target)} />
      ${name && html`<${Chip} name="suite" label="suite" value=${name} />`}
    </div>
    <${Loaded} resource=${resource} show=${show} />
  `;
}
