// A finding's stored facts, and its history across builds.
import { date, whole } from "../format.js";
import { listWith } from "../lists.js";
import { AskedCount } from "../parts/counts.js";
import { Badge, Pin } from "../parts/marks.js";
import { Card } from "../parts/page.js";
import { explained } from "../parts/terms.js";
import { html } from "../vendor.js";
/** @import { Query } from "../api.js" */
/** @import { Finding, FindingWithHistory } from "../replies.js" */

const NOVELTIES = {
  regression: "A regression: the build that it was compared with does not have it",
  old: "An old bug: the build that it was compared with has it too",
};

/** @param {{finding: Finding}} props */
export function Details({ finding }) {
  const { target, language, family, context, args, found_at, novelty } = finding;
  /**
   * @param {unknown} value
   * @param {Query} filters Of the findings that share it.
   */
  const shared = (value, filters) => html`
    <div>${value}</div>
    <${AskedCount} noun="finding" filters=${{ ...listWith(finding), ...filters }}
      revision=${finding.merged_into ?? ""} />
  `;
  /** @type {[string, unknown][]} */
  const details = [
    ["Target", target],
    ["Language", language],
    ["Arguments", args.length > 0 && html`<code>${args.join(" ")}</code>`],
    ["Oracle", finding.oracle],
    ["Symptom", finding.summary],
    ["Novelty", novelty && NOVELTIES[novelty]],
    ["Hits", whole(finding.hits)],
    ["Found", found_at && date(found_at)],
    ["Family", shared(family, { family })],
    // The context filter is for the gaps of hits, and shrinking may have made this one another.
    ["Context", context && shared(html`<code>${context}</code>`, { q: context })],
    ["Label", html`<code>${finding.label}</code>`],
    ["Pattern", finding.pattern && html`<code>${finding.pattern}</code>`],
    ["Signature", html`<code>${finding.signature}</code>`],
    ["Validated", finding.validated ? "By the language's parser" : "Not by a parser"],
  ];
  const rows = details
    .filter(([, value]) => value)
    .map(([name, value]) => html`<dt>${explained(name)}</dt><dd>${value}</dd>`);
  return html`<${Card} title="Details"><dl class="details">${rows}</dl><//>`;
}

/** @param {{history: FindingWithHistory["history"]}} props */
export function History({ history }) {
  if (history.length === 0) return null;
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
