import { download, post, withQuery } from "../api.js";
import { Code } from "../code/views.js";
import { headline, whole } from "../format.js";
import { useAction, useResource } from "../hooks.js";
import { findingLink, findingPath } from "../lists.js";
import { CopyButton } from "../parts/copy.js";
import { Badges } from "../parts/marks.js";
import { Card, Empty, Loaded, Outcome, Title } from "../parts/page.js";
import { Definition } from "../parts/terms.js";
import { storedToken } from "../token.js";
import { html, useEffect } from "../vendor.js";
import { useKept } from "../visits.js";
import { Details, History } from "./finding-details.js";
import { GrowthCard } from "./finding-growth.js";
import { MergedNotice } from "./finding-merge.js";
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
      ${
        twin !== null &&
        twin !== minimal &&
        html`
          <${Code} name="Twin" caption text=${twin} language=${language} />
          <${Definition} word="twin" />
        `
      }
    <//>
  `;
}

/** @param {{id: string}} props */
function OtherFinding({ id }) {
  /** @type {Resource<Finding>} */
  const { data, loading } = useResource(findingPath(id));
  return html`
    <li aria-busy=${loading}>
      <div class="row">
        <a href=${findingLink(id)}><code>${id}</code></a>
        ${data && html`<${Badges} finding=${data} />`}
      </div>
      <div class="facts">${data && headline(data)}</div>
    </li>
  `;
}

/** @param {{title: string, ids: string[]}} props */
function OtherFindings({ title, ids }) {
  const [limit, setLimit] = useKept(title, LINKS_AT_A_TIME);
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
function Notices({ finding: { known, reason, state, shrunk } }) {
  const notices = [
    reason && `${known && state !== "ignored" ? "In the baseline" : "Ignored"}: ${reason}`,
    state === "unconfirmed" && "The hit did not show again on the real command line.",
    !shrunk && "Not shrunk yet. It may still join another finding, and its id will change.",
  ];
  return notices.filter(Boolean).map((notice) => html`<p class="notice">${notice}</p>`);
}

/**
 * Opening a finding is seeing it, but that is no reason to ask for the token.
 * @param {Resource<FindingWithHistory>} resource
 */
function useMarkAsSeen({ data, reload }) {
  useEffect(() => {
    if (!data?.new || !storedToken()) return;
    // If this fails the finding stays new, and its button is there to try again.
    post(`${findingPath(data.id)}/triage`, { seen: true }, { unasked: true }).then(reload, () => {});
  }, [data?.id]);
}

/** @param {{id: string}} props */
export function FindingPage({ id }) {
  /** @type {Resource<FindingWithHistory>} */
  const resource = useResource(findingPath(id));
  const rootId = resource.data?.merged_into;
  /** @type {Resource<Finding>} */
  const rootResource = useResource(rootId ? findingPath(rootId) : null);
  const root = rootResource.loading ? null : rootResource.data;
  useMarkAsSeen(resource);
  if (resource.error?.status === 404) {
    return html`
      <${Title} text="No such finding" />
      <${Empty} title=${resource.error.message}><a href="#/findings">See all findings</a><//>
    `;
  }
  /** @param {FindingWithHistory} finding */
  const onChange = (finding) => {
    resource.set(finding);
    rootResource.reload();
  };
  const onStored = () => [resource, rootResource].forEach(({ reload }) => reload());
  /** @param {FindingWithHistory} finding */
  const show = (finding) => html`
    <div class="row facts"><code>${finding.id}</code><${Badges} finding=${finding} /></div>
    <${Title} text=${headline(finding)} />
    ${rootId && html`<${MergedNotice} id=${rootId} root=${root} />`}
    <${Notices} finding=${finding} />
    <div class="finding">
      <div class="stack">
        ${finding.growth && html`<${GrowthCard} growth=${finding.growth} />`}
        <${InputCard} finding=${finding} />
        <${ReplayCard} finding=${finding} onStored=${onStored} />
        <${SuspectsCard} finding=${finding} />
        <${OtherFindings} title="Related findings" ids=${finding.related} />
        <${OtherFindings} title="Merged findings" ids=${finding.merged} />
      </div>
      <div class="stack">
        <${Details} finding=${finding} />
        <${History} history=${finding.history} />
        <${TriageCard} finding=${finding} root=${root ?? finding} onChange=${onChange} />
      </div>
    </div>
  `;
  return html`<${Loaded} resource=${resource} show=${show} />`;
}
