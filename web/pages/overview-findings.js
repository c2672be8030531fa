// The findings to look at first: regressions, and those that nobody has seen.
import { post, targetPath } from "../api.js";
import { date } from "../format.js";
import { useAction, useResource } from "../hooks.js";
import { findingsPath, NEW, REGRESSIONS } from "../lists.js";
import { FindingCount } from "../parts/counts.js";
import { FindingList } from "../parts/finding-list.js";
import { Card, Loaded, Outcome } from "../parts/page.js";
import { html } from "../vendor.js";
import { WORDS } from "../words.js";
/** @import { Query } from "../api.js" */
/** @import { Findings, Target } from "../replies.js" */

const FINDINGS_SHOWN = 3;

/**
 * The first few of a list, and a link to all of it.
 * @param {object} props
 * @param {Target} props.target
 * @param {Query} props.filters
 * @param {string} props.noun
 * @param {string} props.label
 * @param {string} [props.detail]
 * @param {unknown} [props.children] Tools.
 */
function FirstFindings({ target, filters, noun, label, detail, children }) {
  const own = { target: target.target, ...filters };
  const resource = useResource(findingsPath({ ...own, limit: FINDINGS_SHOWN }), {
    every: 10,
    revision: [target.new_findings, target.regressions, target.findings].join(),
  });
  /** @param {Findings} page */
  const show = ({ total, findings }) => html`
    <div class="row spread">
      <h3>${target.target} <span class="muted">${detail}</span></h3>
      <div class="row">
        <${FindingCount} total=${total} noun=${noun} filters=${own} />${children}
      </div>
    </div>
    <${FindingList} label="${label} of ${target.target}" findings=${findings} />
  `;
  return html`<div><${Loaded} resource=${resource} show=${show} /></div>`;
}

/** @param {{targets: Target[]}} props */
export function Regressions({ targets }) {
  const lists = targets
    .filter((target) => target.regressions > 0)
    .map(
      (target) => html`
        <${FirstFindings} key=${target.target} target=${target} filters=${REGRESSIONS}
          noun="regression" label="Regressions" />
      `,
    );
  if (lists.length === 0) return null;
  const meaning = html`<span class="facts">Open findings that an earlier build does not have.</span>`;
  return html`<${Card} title="Regressions" tools=${meaning}>${lists}<//>`;
}

/** @param {{targets: Target[], reload(): void}} props */
export function NewFindings({ targets, reload }) {
  const action = useAction();
  /** @param {Target} target */
  const draw = (target) => {
    // What opens while the user reaches for the button stays new.
    const mark = () =>
      post(`${targetPath(target.target)}/seen`, { until: target.new_until }).then(reload);
    return html`
      <${FirstFindings} key=${target.target} target=${target} filters=${NEW} noun="new finding"
        label="New findings" detail="since ${date(target.new_since ?? 0)}">
        <button aria-label="Mark as seen: all of ${target.target}" aria-disabled=${action.busy}
          onClick=${() => action.run(mark)}>Mark as seen</button>
      <//>
    `;
  };
  const lists = targets.filter((target) => target.new_findings > 0).map(draw);
  return html`
    <${Card} title="New findings" tools=${html`<span class="facts">${WORDS.get("new")}</span>`}>
      <${Outcome} action=${action} />
      ${lists.length > 0 ? lists : html`<p class="muted">Nothing is new.</p>`}
    <//>
  `;
}
