// The progress of a target's lanes. With several languages, each is one row until it is unfolded.
import { compact, duration, percent, whole } from "../format.js";
import { FAILING_NOW } from "../lists.js";
import { AskedCount, FailingContexts, FindingCount } from "../parts/counts.js";
import { Table } from "../parts/page.js";
import { Term } from "../parts/terms.js";
import { html } from "../vendor.js";
import { useKept } from "../visits.js";
/** @import { Lane, Target } from "../replies.js" */

const PACKING_LANES = ["gaps", "runs", "pairs", "whitespace"];

/**
 * @param {Lane[]} lanes
 * @param {(lane: Lane) => number} of
 */
const sum = (lanes, of) => lanes.reduce((total, lane) => total + of(lane), 0);

/** @param {{lane: Lane}} props */
function Cursor({ lane: { position, total, endless, ahead } }) {
  const beyond = html` <span class="muted" title="Done beyond the cursor">+${whole(ahead)}</span>`;
  return html`<td>${whole(position)}${!endless && `/${whole(total)}`}${ahead > 0 && beyond}</td>`;
}

/** @param {{lanes: Lane[], label: string}} props */
function Progress({ lanes, label }) {
  const ending = lanes.filter((lane) => !lane.endless);
  if (ending.length === 0) return html`<td class="progress"><p class="muted">no end</p></td>`;
  const share = sum(ending, (lane) => lane.progress) / ending.length;
  return html`
    <td class="progress" title=${lanes.length > 1 ? "The mean of its lanes that have an end" : null}>
      <div><progress value=${share} aria-label=${label} /><span>${percent(share)}</span></div>
    </td>
  `;
}

/** @param {{lanes: Lane[], findings: unknown}} props */
function Figures({ lanes, findings }) {
  const probes = sum(lanes, (lane) => lane.probes);
  const skipped = sum(lanes, (lane) => lane.skipped);
  const hits = sum(lanes, (lane) => lane.hits);
  const quarantined = lanes.length === 1 ? lanes[0].quarantined : 0;
  const unfinished = lanes.filter((lane) => !lane.endless && lane.progress < 1);
  const isKnown = unfinished.every((lane) => lane.seconds_left !== null);
  const left = isKnown ? sum(unfinished, (lane) => lane.seconds_left ?? 0) : 0;
  const note = html`<${Term} word="quarantined" text="${compact(quarantined)} quarantined" />`;
  return html`
    <td title=${whole(probes)}>${compact(probes)}</td>
    <td title=${whole(skipped)}>
      ${compact(skipped)}${quarantined > 0 && html`<p class="muted">${note}</p>`}
    </td>
    <td title=${whole(hits)}>${compact(hits)}</td>
    <td>${findings}</td>
    <td>${left > 0 ? duration(left) : "–"}</td>
  `;
}

/** @param {{target: string, lane: Lane, hasCursors: boolean}} props */
function LaneRow({ target, lane, hasCursors }) {
  const { name, language, packed } = lane;
  const filters = { target, lane: name, hit_language: language, ...FAILING_NOW };
  const findings = html`<${FindingCount} total=${lane.findings} filters=${filters} />`;
  const exact = !packed && PACKING_LANES.includes(name);
  return html`
    <tr>
      <th scope="row">${name}${exact && html` <span class="muted"><${Term} word="exact" /></span>`}</th>
      <${Progress} lanes=${[lane]} label="${name} ${language}" />
      ${hasCursors && html`<${Cursor} lane=${lane} />`}
      <${Figures} lanes=${[lane]} findings=${findings} />
    </tr>
  `;
}

/** @param {{target: Target, language: string, folds: boolean, hasCursors: boolean}} props */
function Language({ target: { target, lanes: all, coverage }, language, folds, hasCursors }) {
  const [open, setOpen] = useKept(`lanes of ${target} ${language}`, false);
  const lanes = all.filter((lane) => lane.language === language);
  const rows = lanes.map(
    (lane) => html`
      <${LaneRow} key="${lane.name} ${lane.packed}" target=${target} lane=${lane}
        hasCursors=${hasCursors} />
    `,
  );
  if (!folds) return html`<tbody>${rows}</tbody>`;
  const failing = coverage.find((one) => one.language === language)?.contexts_failing ?? 0;
  const contexts = html`<${FailingContexts} total=${failing} target=${target} language=${language} />`;
  // Not the sum of the lanes' counts, as a finding may have hits in several.
  const findings = html`
    <${AskedCount} filters=${{ target, hit_language: language, ...FAILING_NOW }}
      revision=${lanes.map((lane) => lane.findings).join()} />
  `;
  return html`
    <tbody class="language">
      <tr>
        <th scope="rowgroup">
          <button aria-expanded=${open} onClick=${() => setOpen(!open)}>${language}</button>
          ${failing > 0 && contexts}
        </th>
        <${Progress} lanes=${lanes} label=${language} />
        ${hasCursors && html`<td></td>`}
        <${Figures} lanes=${lanes} findings=${findings} />
      </tr>
      ${open && rows}
    </tbody>
  `;
}

/** @param {{target: Target}} props */
export function Lanes({ target }) {
  const { lanes, workers } = target;
  // With workers the column stays, as `ahead` comes and goes from one poll to the next.
  const hasCursors = workers.length > 0 || lanes.some((lane) => lane.ahead > 0);
  const languages = [...new Set(lanes.map((lane) => lane.language))];
  const findings = html`
    <span class="term" title="Those with a hit here that fails on this build, be they ignored or unshrunk.">
      Findings
    </span>
  `;
  const cursor = hasCursors ? ["Cursor"] : [];
  const columns = ["Lane", "Progress", ...cursor, "Probes", "Skipped", "Hits", findings, "Left"];
  return html`
    <${Table} name="Lanes of ${target.target}" kind="numbers lanes" columns=${columns}>
      ${languages.map(
        (language) => html`
          <${Language} key=${language} target=${target} language=${language}
            folds=${languages.length > 1} hasCursors=${hasCursors} />
        `,
      )}
    <//>
  `;
}
