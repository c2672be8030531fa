// Cases by pins: which build broke a case, and which mended it.
import { shortPin } from "../format.js";
import { useFirst } from "../parts/first.js";
import { Badge, Time } from "../parts/marks.js";
import { Section, Table } from "../parts/page.js";
import { Term } from "../parts/terms.js";
import { html } from "../vendor.js";
/** @import { SuiteRun } from "../replies.js" */

const FIRST_CASES = 30;
// A run keeps only its failing cases, so any other may have passed, been skipped or not existed.
const CELLS = {
  broke: { sign: "×", look: "failing", name: "began to fail" },
  failing: { sign: "×", look: "bad", name: "failing" },
  mended: { sign: "✓", look: "clean", name: "stopped failing" },
  sound: { sign: "·", look: "untried", name: "not failing" },
  unknown: { sign: "?", look: "warn", name: "suite did not run" },
};

/** @typedef {keyof typeof CELLS} State */
/** @typedef {{id: string, states: State[]}} Row */

/**
 * A row for each case that fails in any run, with those that failed last at the top.
 * @param {SuiteRun[]} runs The newest first, as are the states.
 * @returns {Row[]}
 */
export function historyOf(runs) {
  const oldestFirst = runs.map((run) => run.error === null && new Set(run.failing)).reverse();
  return [...new Set(runs.flatMap((run) => run.failing))].map((id) => {
    /** @type {boolean | undefined} */
    let failed;
    const states = oldestFirst.map((failing) => {
      if (!failing) return "unknown";
      const before = failed;
      failed = failing.has(id);
      if (failed) return before === false ? "broke" : "failing";
      return before ? "mended" : "sound";
    });
    return { id, states: states.reverse() };
  });
}

/** @param {SuiteRun} run */
function drawRun({ version, pin, ran_at: at, ok, error }) {
  return html`
    <p class="release" title=${version}>${version}</p>
    <p><code title=${pin}>${shortPin(pin)}</code></p>
    <p><${Time} at=${at} /></p>
    <p title=${error}><${Badge} word=${error !== null ? "error" : ok ? "pass" : "fail"} /></p>
  `;
}

/** @param {State} state */
function drawCell(state) {
  const { sign, look, name } = CELLS[state];
  return html`
    <td><span class="cell ${look}" role="img" aria-label=${name} title=${name}>${sign}</span></td>
  `;
}

/** @param {{runs: SuiteRun[], rows: Row[]}} props */
export function History({ runs, rows }) {
  const [shown, more] = useFirst(rows, FIRST_CASES, "case");
  if (rows.length === 0) return null;
  /** @param {Row} row */
  const draw = ({ id, states }) =>
    html`<tr key=${id}><th scope="row"><code>${id}</code></th>${states.map(drawCell)}</tr>`;
  const legend = Object.values(CELLS).map(
    ({ sign, look, name }) => html`<li><span class="cell ${look}">${sign}</span> ${name}</li>`,
  );
  return html`
    <${Section} title="Cases by pin" total=${rows.length}>
      <div class="row spread facts">
        <span>
          The cases that fail in any kept run. A <${Term} word="pin" /> is one exact build, and the${" "}
          newest run is first.
        </span>
        <ul class="row" aria-hidden="true">${legend}</ul>
      </div>
      <${Table} name="Cases by pin" kind="matrix by-pin" columns=${["Case", ...runs.map(drawRun)]}>
        <tbody>${shown.map(draw)}</tbody>
      <//>
      ${more}
    <//>
  `;
}
