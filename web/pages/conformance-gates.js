// The problems that the gates found with a suite as a whole.
import { place } from "../format.js";
import { useFirst } from "../parts/first.js";
import { Badge } from "../parts/marks.js";
import { Section } from "../parts/page.js";
import { html } from "../vendor.js";
/** @import { Problem } from "../replies.js" */

const FIRST_PROBLEMS = 20;

/** @param {{problems: Problem[]}} props */
export function Problems({ problems }) {
  const errorsFirst = ["error", "warning"].flatMap((level) =>
    problems.filter((problem) => problem.level === level),
  );
  const [shown, more] = useFirst(errorsFirst, FIRST_PROBLEMS, "problem");
  if (problems.length === 0) return null;
  /** @param {Problem} problem */
  const draw = ({ level, gate, file, line, message }) => html`
    <li class="verdict">
      <${Badge} word=${level} />
      <p><b>${gate}</b> ${file && html`<code>${place(file, line)}</code>: `}${message}</p>
    </li>
  `;
  return html`
    <${Section} title="Gate problems" total=${problems.length}>
      <ul class="stack problems" aria-label="Gate problems">${shown.map(draw)}</ul>
      ${more}
    <//>
  `;
}
