// Which syntax has been tried on a target's last swept build, and where it fails.
import { withQuery } from "../api.js";
import { count, percent, whole } from "../format.js";
import { useResource } from "../hooks.js";
import { coverageLink } from "../lists.js";
import { CountLink, FailingContexts } from "../parts/counts.js";
import { Pager, Search, Select, Switch } from "../parts/filters.js";
import { Empty, Loaded, Title } from "../parts/page.js";
import { Term } from "../parts/terms.js";
import { html, useLayoutEffect } from "../vendor.js";
import { useKept } from "../visits.js";
import { CoverageMap, SIGNS } from "./coverage-map.js";
/** @import { Resource } from "../hooks.js" */
/** @import { Coverage, Status } from "../replies.js" */

const PAGE_SIZE = 50;
const REFRESH_SECONDS = 5;

/** @param {{coverage: Coverage}} props */
function Legend({ coverage: { target, language, summary } }) {
  const leftOut = summary.gaps_left_out / (summary.gaps + summary.gaps_left_out || 1);
  return html`
    <div class="row spread facts">
      <ul class="row" aria-label="Legend">
        <li><span class="cell failing">n</span> failing, with n findings</li>
        ${Object.entries(SIGNS).map(
          ([state, sign]) => html`<li><span class="cell ${state}">${sign}</span> ${state}</li>`,
        )}
      </ul>
      <div class="row facts" role="group" aria-label="Summary">
        <span>
          ${count(summary.contexts_tried, "context")} tried,${" "}
          ${whole(summary.contexts_tried_exactly)} <${Term} word="exact" text="exactly" />
        </span>
        <${FailingContexts} total=${summary.contexts_failing} target=${target} language=${language} />
        <${CountLink} total=${summary.kinds_untried} noun="untried node kind"
          href=${coverageLink({ target, language, untried: "true" })} />
        <span>${percent(leftOut)} of <${Term} word="gap" text="gaps" /> left out</span>
      </div>
    </div>
  `;
}

/**
 * The API opens on the language that fails most. That can change in a sweep, and the page must not.
 * @param {Record<string, string>} query
 * @returns {Resource<Coverage>}
 */
function useCoverage({ target = "", language, q, failing, untried, offset }) {
  const [opened, setOpened] = useKept("language", { target, language: "" });
  const chosen = language || (opened.target === target ? opened.language : "");
  const resource = useResource(
    withQuery("coverage", { target, language: chosen, q, failing, untried, offset, limit: PAGE_SIZE }),
    { every: REFRESH_SECONDS },
  );
  const { data, loading } = resource;
  useLayoutEffect(() => {
    if (!chosen && !loading && data?.summary.contexts_tried > 0)
      setOpened({ target, language: data.language });
  });
  return resource;
}

/** @param {{query: Record<string, string>, status: Status}} props */
export function CoveragePage({ query, status }) {
  const { target, language, q, failing, untried } = query;
  const resource = useCoverage(query);
  const { data } = resource;
  const none =
    q || failing || untried
      ? html`<${Empty} title="No contexts match" />`
      : html`<${Empty} title="No contexts tried yet">The map fills as the gaps lane runs.<//>`;
  /** @param {Coverage} coverage */
  const show = (coverage) => {
    // Another map starts at its top, and a poll leaves this one as it is.
    const key = [coverage.target, coverage.language, coverage.offset, q, failing, untried].join();
    return html`
      <div class="stack" aria-busy=${resource.loading}>
        ${coverage.language !== null && html`<${Legend} coverage=${coverage} />`}
        ${coverage.total === 0 && none}
        ${coverage.contexts.length > 0 && html`<${CoverageMap} key=${key} coverage=${coverage} />`}
        <${Pager} page=${coverage} />
      </div>
    `;
  };
  return html`
    <div class="row heading">
      <${Title} text="Coverage" />
      <span class="muted" role="status">${data && count(data.total, "row")}</span>
      <span class="hint muted">Arrow keys move between the failing cells.</span>
    </div>
    <div class="row inline" role="search">
      <${Search} label="Search contexts" value=${q} />
      <${Select} label="Target" name="target" value=${target ?? data?.target ?? ""}
        options=${status.targets.map((one) => one.target)} resets="language" />
      <${Select} label="Language" name="language" value=${language ?? data?.language ?? ""}
        options=${data?.languages ?? []} />
      <${Switch} label="Only failing" name="failing" on="true" value=${failing} resets="untried" />
      <${Switch} label="Only untried" name="untried" on="true" value=${untried} resets="failing" />
    </div>
    <${Loaded} resource=${resource} show=${show} />
  `;
}
