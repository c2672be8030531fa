import { download, withQuery } from "../api.js";
import { Code } from "../code/views.js";
import { date, headline, whole } from "../format.js";
import { useAction, useResource } from "../hooks.js";
import { CopyButton } from "../parts/copy.js";
import { Badge, Badges, Pin } from "../parts/marks.js";
import { Card, Empty, Loaded, Outcome, Title } from "../parts/page.js";
import { findingLink, findingsLink } from "../route.js";
import { html, useState } from "../vendor.js";
import { GrowthCard } from "./finding-growth.js";
import { ReplayCard } from "./finding-replay.js";
import { SuspectsCard } from "./finding-suspects.js";
import { TriageCard } from "./finding-triage.js";
/** @import { Resource } from "../hooks.js" */
/** @import { Finding, FindingWithHistory } from "../replies.js" */

const LINKS_AT_A_TIME = 5;

/** @param {{finding: Finding}} props */
function InputCard({ finding: { id, minimal, twin, language, shrunk } }) {
  const title = shrunk ? "Shrunk input" : "Input";
  const action = useAction();
  const save = () => download(withQuery("repro", { label: id, format: "minimal" }), id);
  const tools = html`
    <div class="row">
      <${CopyButton} what="input" text=${minimal} />
      <button onClick=${() => action.run(save)}>Download input</button>
    </div>
  `;
  return html`
    <${Card} title=${title} tools=${tools}>
      <${Outcome} action=${action} />
      <${Code} name=${title} text=${minimal} language=${language} />
      ${
        minimal.includes("\ufffd") &&
        html`<p class="muted">Bytes that are not UTF-8 show as \ufffd. The download is exact.</p>`
      }
      ${twin !== null && html`<${Code} name="Twin" caption text=${twin} language=${language} />`}
    <//>
  `;
}

/** @param {{finding: Finding}} props */
function Details({ finding }) {
  const { target, language, context, args, found_at } = finding;
  // The context filter is for the gaps of hits, and shrinking may have made this one another.
  const sameContext = findingsLink({ target, language, q: context });
  const details = [
    ["Target", html`<a href=${findingsLink({ target })}>${target}</a>`],
    ["Language", language],
    ["Arguments", args.length > 0 && html`<code>${args.join(" ")}</code>`],
    ["Hits", whole(finding.hits)],
    ["Found", found_at && date(found_at)],
    ["Context", context && html`<a href=${sameContext}><code>${context}</code></a>`],
    ["Label", html`<code>${finding.label}</code>`],
    ["Pattern", finding.pattern && html`<code>${finding.pattern}</code>`],
    ["Family", finding.family],
    ["Signature", html`<code>${finding.signature}</code>`],
    ["Validated", finding.validated ? "By the language's parser" : "Not by a parser"],
  ];
  return html`
    <${Card} title="Details">
      <dl class="details">
        ${details.map(([name, value]) => (value ? html`<dt>${name}</dt><dd>${value}</dd>` : null))}
      </dl>
    <//>
  `;
}

/** @param {{history: FindingWithHistory["history"]}} props */
function History({ history }) {
  const events = history.map(
    ({ state, version, pin, at }) => html`
      <li>
        <div class="row"><${Badge} word=${state} />${date(at)}</div>
        <div class="facts"><${Pin} version=${version} pin=${pin} /></div>
      </li>
    `,
  );
  return html`<${Card} title="History"><ol class="history">${events}</ol><//>`;
}

/** @param {{id: string}} props */
function OtherFinding({ id }) {
  /** @type {Resource<Finding>} */
  const { data } = useResource(`findings/${encodeURIComponent(id)}`);
  return html`
    <li>
      <div class="row">
        <a href=${findingLink(id)}><code>${id}</code></a>
        ${data && html`<${Badges} finding=${data} />`}
      </div>
      <div class="facts">${data?.summary}</div>
    </li>
  `;
}

/** @param {{title: string, ids: string[]}} props */
function OtherFindings({ title, ids }) {
  const [limit, setLimit] = useState(LINKS_AT_A_TIME);
  if (ids.length === 0) return null;
  const more = () => setLimit(limit + LINKS_AT_A_TIME);
  return html`
    <${Card} title=${title}>
      <ul class="stack">
        ${ids.slice(0, limit).map((id) => html`<${OtherFinding} key=${id} id=${id} />`)}
      </ul>
      ${
        ids.length > limit &&
        html`<button onClick=${more}>Show more (${whole(ids.length - limit)} left)</button>`
      }
    <//>
  `;
}

/** @param {{finding: Finding}} props */
function Notices({ finding: { merged_into, reason, state, shrunk } }) {
  const notices = [
    merged_into && html`Merged into <a href=${findingLink(merged_into)}>${merged_into}</a>.`,
    reason && `${state === "ignored" ? "Ignored" : "In the baseline"}: ${reason}`,
    state === "unconfirmed" && "The hit did not show again on the real command line.",
    !shrunk && "Not shrunk yet. It may still join another finding, and its id will change.",
  ];
  return notices.filter(Boolean).map((notice) => html`<p class="notice">${notice}</p>`);
}

/** @param {{id: string}} props */
export function FindingPage({ id }) {
  /** @type {Resource<FindingWithHistory>} */
  const resource = useResource(`findings/${id}`);
  if (resource.error?.status === 404) {
    return html`
      <${Title} text="No such finding" />
      <${Empty} title=${resource.error.message}><a href="#/findings">See all findings</a><//>
    `;
  }
  /** @param {FindingWithHistory} finding */
  const show = (finding) => html`
    <div class="row facts"><code>${finding.id}</code><${Badges} finding=${finding} /></div>
    <${Title} text=${headline(finding)} tab="${finding.oracle} ${finding.id}" />
    <${Notices} finding=${finding} />
    <div class="finding">
      <div class="stack">
        ${finding.growth && html`<${GrowthCard} growth=${finding.growth} />`}
        <${InputCard} finding=${finding} />
        <${ReplayCard} id=${finding.id} onStored=${resource.reload} />
        <${SuspectsCard} finding=${finding} />
        <${OtherFindings} title="Related findings" ids=${finding.related} />
        <${OtherFindings} title="Merged findings" ids=${finding.merged} />
      </div>
      <div class="stack">
        <${Details} finding=${finding} />
        ${finding.history.length > 0 && html`<${History} history=${finding.history} />`}
        <${TriageCard} finding=${finding} onChange=${resource.set} />
      </div>
    </div>
  `;
  return html`<${Loaded} resource=${resource} show=${show} />`;
}
