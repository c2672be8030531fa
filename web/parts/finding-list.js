import { Excerpt } from "../code/views.js";
import { count, headline } from "../format.js";
import { findingLink } from "../route.js";
import { html } from "../vendor.js";
import { Badges, Time } from "./marks.js";
/** @import { Finding } from "../replies.js" */

/** @param {{finding: Finding}} props */
function Item({ finding }) {
  return html`
    <li>
      <div>
        <a href=${findingLink(finding.id)}>${headline(finding)}</a>
        <div class="row facts">
          <${Badges} finding=${finding} />
          <span>${finding.target}</span>
          <code>${finding.id}</code>
          <span>${count(finding.hits, "hit")}</span>
          ${finding.opened_at !== null && html`<${Time} at=${finding.opened_at} />`}
        </div>
      </div>
      <${Excerpt} text=${finding.minimal} language=${finding.language} />
    </li>
  `;
}

/** @param {{label: string, findings: Finding[], busy?: boolean}} props */
export function FindingList({ label, findings, busy }) {
  return html`
    <ul class="findings" aria-label=${label} aria-busy=${busy}>
      ${findings.map((finding) => html`<${Item} key=${finding.id} finding=${finding} />`)}
    </ul>
  `;
}
