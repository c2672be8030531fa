// The places in the formatter's source that set a finding apart from inputs that pass.
import { shortPin } from "../format.js";
import { Badge } from "../parts/marks.js";
import { Card } from "../parts/page.js";
import { html } from "../vendor.js";
/** @import { Finding, Suspect } from "../replies.js" */

const WORD = /^[\w$]+|^[^]?/u;

/** @param {{suspect: Suspect}} props */
function Source({ suspect: { file, source, first_line, line, mark } }) {
  // The mark counts bytes.
  const before = new TextDecoder().decode(new TextEncoder().encode(source).subarray(0, mark));
  const column = before.length - before.lastIndexOf("\n") - 1;
  const rows = source.split(/\r?\n/).map((text, index) => {
    const number = first_line + index;
    if (number !== line) return html`<div class="line" data-number=${number}>${text}</div>`;
    const word = WORD.exec(text.slice(column))?.[0] ?? "";
    const parts = [text.slice(0, column), html`<mark>${word}</mark>`, text.slice(column + word.length)];
    return html`<div class="line removed" data-number=${number}>${parts}</div>`;
  });
  return html`
    <figure class="pane" aria-label="Source of ${file}:${line}">
      <div class="code numbered"><div>${rows}</div></div>
    </figure>
  `;
}

/** @param {{finding: Finding}} props */
export function SuspectsCard({ finding: { suspects, located_on } }) {
  if (suspects.length === 0) return null;
  /** @param {Suspect} suspect */
  const draw = (suspect) => html`
    <li class="stack">
      <div class="row">
        <code>${suspect.file}:${suspect.line}:${suspect.column}</code>
        ${suspect.function && html`<span class="muted">in <code>${suspect.function}</code></span>`}
        ${suspect.changed && html`<${Badge} word="changed" />`}
      </div>
      ${suspect.source && html`<${Source} suspect=${suspect} />`}
    </li>
  `;
  return html`
    <${Card} title="Suspects">
      <p class="muted">
        Code that this input runs and that passing inputs mostly do not, the likeliest first, as of${" "}
        the build <code>${shortPin(located_on ?? "")}</code>.
      </p>
      <ol class="stack suspects">${suspects.map(draw)}</ol>
    <//>
  `;
}
