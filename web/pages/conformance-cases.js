// A suite's cases: those that fail in full, and the others folded away.
import { UnifiedDiff } from "../code/views.js";
import { count, place } from "../format.js";
import { useFirst } from "../parts/first.js";
import { Section } from "../parts/page.js";
import { html, useState } from "../vendor.js";
/** @import { Case } from "../replies.js" */

const FIRST_FAILING = 10;
const FIRST_FOLDED = 50;

/** @param {{one: Case}} props */
function Facts({ one }) {
  const marks = [...one.decisions, ...one.requirements, one.expects_failure && "known fault"];
  return html`
    ${one.file && html`<code>${place(one.file, one.line)}</code>`}
    ${one.heading && html`<span>${one.heading}</span>`}
    ${marks.map((mark) => mark && html`<span class="badge">${mark}</span>`)}
    ${one.skip_reason && html`<span>${one.skip_reason}</span>`}
  `;
}

/** @param {{one: Case}} props */
function FailingCase({ one }) {
  /** @param {Case["failures"][number]} failure */
  const draw = ({ check, line, message, diff }) => html`
    <div class="verdict">
      <span class="badge bad">${check}</span>
      <p>
        ${line > 0 && line !== one.line && html`<code>${place(one.file, line)}</code>: `}${message}
      </p>
    </div>
    ${diff && html`<${UnifiedDiff} name="Expected (-) and actual (+)" diff=${diff} />`}
  `;
  return html`
    <li class="stack">
      <div class="row facts"><h4>${one.id}</h4><${Facts} one=${one} /></div>
      ${one.failures.map(draw)}
    </li>
  `;
}

/** @param {{cases: Case[]}} props */
export function Failures({ cases }) {
  const [shown, more] = useFirst(cases, FIRST_FAILING, "case");
  if (cases.length === 0) return null;
  return html`
    <${Section} title="Failures" total=${cases.length}>
      <ul class="stack failures" aria-label="Failures">
        ${shown.map((one) => html`<${FailingCase} key="${one.id} ${one.file}" one=${one} />`)}
      </ul>
      ${more}
    <//>
  `;
}

/**
 * Draws no case until it is opened, as there may be thousands.
 * @param {{noun: string, cases: Case[]}} props
 */
export function FoldedCases({ noun, cases }) {
  const [open, setOpen] = useState(false);
  const [shown, more] = useFirst(cases, FIRST_FOLDED, "case");
  if (cases.length === 0) return null;
  /** @param {{currentTarget: HTMLDetailsElement}} event */
  const toggle = (event) => setOpen(event.currentTarget.open);
  /** @param {Case} one */
  const draw = (one) => html`<li class="row facts"><b>${one.id}</b><${Facts} one=${one} /></li>`;
  return html`
    <details class="folded" open=${open} onToggle=${toggle}>
      <summary>${count(cases.length, noun)}</summary>
      ${open && html`<ul aria-label="${noun}s">${shown.map(draw)}</ul>${more}`}
    </details>
  `;
}
