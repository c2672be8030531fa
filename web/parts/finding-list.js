import { Excerpt } from "../code/views.js";
import { count, headline } from "../format.js";
import { findingLink } from "../lists.js";
import { html } from "../vendor.js";
import { Badges, Time } from "./marks.js";
import { Term } from "./terms.js";
/** @import { Finding, Suspect } from "../replies.js" */

/** @param {{suspect: Suspect}} props */
function FirstSuspect({ suspect }) {
  return html`
    <p class="suspect muted">
      <${Term} word="suspect" text="Suspect" />${" "}
      <code>${suspect.file}:${suspect.line}:${suspect.column}</code>
      ${suspect.function && html` in <code>${suspect.function}</code>`}
    </p>
  `;
}

/** @param {{finding: Finding}} props */
function Item({ finding }) {
  return html`
    <li>
      <div>
        <a href=${findingLink(finding.id)}>${headline(finding)}</a>
        <div class="row facts">
          <${Badges} finding=${finding} />
          <span>${finding.target}, ${finding.language}</span>
          <code>${finding.id}</code>
          <${Term} word="hit" text=${count(finding.hits, "hit")} />
          ${finding.opened_at !== null && html`<${Time} at=${finding.opened_at} />`}
        </div>
        ${finding.suspects.length > 0 && html`<${FirstSuspect} suspect=${finding.suspects[0]} />`}
      </div>
      <${Excerpt} text=${finding.minimal} language=${finding.language} />
    </li>
  `;
}

/** @param {{label: string, findings: Finding[]}} props */
export function FindingList({ label, findings }) {
  return html`
    <ul class="findings" aria-label=${label}>
      ${findings.map((finding) => html`<${Item} key=${finding.id} finding=${finding} />`)}
    </ul>
  `;
}
