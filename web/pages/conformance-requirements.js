// The matrix of requirements, by area.
import { useFirst } from "../parts/first.js";
import { Badge } from "../parts/marks.js";
import { Section, Table } from "../parts/page.js";
import { html } from "../vendor.js";
/** @import { Case, Requirement } from "../replies.js" */

const FIRST_REQUIREMENTS = 50;
const FIRST_CASES = 4;
const COLUMNS = ["Id", "Result", "Level", "Statement", "Status", "Cases"];

/** @param {Requirement[]} requirements */
function byArea(requirements) {
  /** @type {Map<string, Requirement[]>} */
  const areas = new Map(requirements.map(({ area }) => [area, []]));
  for (const requirement of requirements) areas.get(requirement.area)?.push(requirement);
  return areas;
}

/** @param {{requirement: Requirement, failing: Set<string>}} props */
function Row({ requirement, failing }) {
  const { id, level, statement, status, milestone, result, cases } = requirement;
  const failingFirst = [...cases].sort((a, b) => Number(failing.has(b)) - Number(failing.has(a)));
  const [shown, more] = useFirst(failingFirst, FIRST_CASES, "case");
  /** @param {string} name */
  const draw = (name) =>
    html`<li><code>${name}</code> ${failing.has(name) && html`<${Badge} word="fail" />`}</li>`;
  return html`
    <tr>
      <th scope="row"><code>${id}</code></th>
      <td><${Badge} word=${result} /></td>
      <td>${level}</td>
      <td class="prose">${statement}</td>
      <td>${status} ${milestone && html`<p class="muted">milestone ${milestone}</p>`}</td>
      <td class="prose">${cases.length > 0 ? html`<ul>${shown.map(draw)}</ul>` : "–"}${more}</td>
    </tr>
  `;
}

/** @param {{requirements: Requirement[], cases: Case[]}} props */
export function Requirements({ requirements, cases }) {
  const areas = byArea(requirements);
  const [shown, more] = useFirst([...areas.values()].flat(), FIRST_REQUIREMENTS, "requirement");
  if (requirements.length === 0) return null;
  const failing = new Set(cases.filter(({ status }) => status === "fail").map(({ id }) => id));
  /** @param {[string, Requirement[]]} group */
  const draw = ([area, rows]) => {
    const all = areas.get(area) ?? [];
    const passing = all.filter(({ result }) => result === "pass");
    return html`
      <tbody key=${area}>
        <tr class="area">
          <th scope="rowgroup" colspan=${COLUMNS.length}>
            ${area} <span class="muted">${passing.length} of ${all.length} passing</span>
          </th>
        </tr>
        ${rows.map((row) => html`<${Row} key=${row.id} requirement=${row} failing=${failing} />`)}
      </tbody>
    `;
  };
  return html`
    <${Section} title="Requirements" total=${requirements.length}>
      <${Table} name="Requirements" columns=${COLUMNS}>${[...byArea(shown)].map(draw)}<//>
      ${more}
    <//>
  `;
}
