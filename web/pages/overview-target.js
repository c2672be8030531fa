// One target's health, and the progress of its lanes.
import { post } from "../api.js";
import { compact, count, duration, percent, whole } from "../format.js";
import { useAction } from "../hooks.js";
import { Badge, Pin, Time } from "../parts/marks.js";
import { Outcome } from "../parts/page.js";
import { findingsLink } from "../route.js";
import { html, useState } from "../vendor.js";
import { ChunksSetAside, Workers } from "./overview-fleet.js";
/** @import { Lane, Target } from "../replies.js" */

const BUDGETS = ["10m", "1h", "8h"];
const PACKING_LANES = ["gaps", "runs", "pairs", "whitespace"];

/** @param {{lane: Lane}} props */
function Cursor({ lane: { position, total, endless, ahead } }) {
  const beyond = html` <span class="muted" title="Done beyond the cursor">+${whole(ahead)}</span>`;
  return html`<td>${whole(position)}${!endless && `/${whole(total)}`}${ahead > 0 && beyond}</td>`;
}

/** @param {{target: Target}} props */
function Lanes({ target: { target, lanes, workers } }) {
  // With workers the column stays, as `ahead` comes and goes from one poll to the next.
  const hasCursors = workers.length > 0 || lanes.some((lane) => lane.ahead > 0);
  const manyLanguages = new Set(lanes.map((lane) => lane.language)).size > 1;
  /** @param {Lane} lane */
  const row = (lane) => {
    const detail = [
      manyLanguages && lane.language,
      !lane.packed && PACKING_LANES.includes(lane.name) && "exact",
    ]
      .filter(Boolean)
      .join(", ");
    const link = findingsLink({ target, lane: lane.name, language: lane.language });
    const bar = html`
      <div>
        <progress value=${lane.progress} aria-label="${lane.name} ${lane.language}" />
        <span>${percent(lane.progress)}</span>
      </div>
    `;
    const quarantined = html`<p class="muted">${compact(lane.quarantined)} quarantined</p>`;
    const hasTimeLeft = !lane.endless && lane.progress < 1;
    return html`
      <tr key="${lane.name} ${lane.language} ${lane.packed}">
        <th scope="row"><a href=${link}>${lane.name}</a> <span class="muted">${detail}</span></th>
        <td class="progress">${lane.endless ? html`<p class="muted">no end</p>` : bar}</td>
        ${hasCursors && html`<${Cursor} lane=${lane} />`}
        <td title=${whole(lane.probes)}>${compact(lane.probes)}</td>
        <td title=${whole(lane.skipped)}>
          ${compact(lane.skipped)}
          ${lane.quarantined > 0 && quarantined}
        </td>
        <td title=${whole(lane.hits)}>${compact(lane.hits)}</td>
        <td>${hasTimeLeft && lane.seconds_left ? duration(lane.seconds_left) : "–"}</td>
      </tr>
    `;
  };
  const cursor = hasCursors ? ["Cursor"] : [];
  const columns = ["Lane", "Progress", ...cursor, "Probes", "Skipped", "Hits", "Left"];
  return html`
    <div class="scroll">
      <table class="numbers lanes" aria-label="Lanes of ${target}">
        <thead><tr>${columns.map((name) => html`<th scope="col">${name}</th>`)}</tr></thead>
        <tbody>${lanes.map(row)}</tbody>
      </table>
    </div>
  `;
}

/** @param {{target: Target, reload(): void}} props */
export function TargetCard({ target, reload }) {
  const { target: name, health } = target;
  const action = useAction();
  const [budget, setBudget] = useState("");
  /**
   * @param {"run" | "stop"} verb
   * @param {object} body
   */
  const send = (verb, body = {}) =>
    action.run(() => post(`targets/${encodeURIComponent(name)}/${verb}`, body).then(reload));
  /** @param {{currentTarget: HTMLSelectElement}} event */
  const choose = (event) => setBudget(event.currentTarget.value);
  const state = health?.state ?? "not swept by this daemon";
  const sweeping = state === "sweeping";
  const stopped = state === "stopped";
  const controls = html`
    <div class="row">
      <select aria-label="Budget for ${name}" value=${budget} onChange=${choose}>
        <option value="">Usual budget</option>
        ${BUDGETS.map((time) => html`<option value=${time}>For ${time}</option>`)}
      </select>
      <button aria-label="Run ${name}" aria-disabled=${action.busy || sweeping}
        onClick=${() => sweeping || send("run", budget ? { for: budget } : {})}>Run</button>
      <button aria-label="Stop ${name}" aria-disabled=${action.busy || stopped}
        onClick=${() => stopped || send("stop")}>Stop</button>
    </div>
  `;
  return html`
    <section class="card stack" aria-label=${name}>
      <div class="row spread">
        <div class="row">
          <h2>${name}</h2>
          <span role="status"><${Badge} word=${state} /></span>
          ${health && html`<span class="facts"><${Time} at=${health.since} /></span>`}
        </div>
        ${health && controls}
      </div>
      <${Outcome} action=${action} />
      <div class="row facts">
        <a href=${findingsLink({ target: name, state: "open" })}>
          ${count(target.findings, "open finding")}
        </a>
        ${
          target.reach &&
          html`<a href="#/reach">${percent(target.reach.reached / target.reach.blocks)} of its code run</a>`
        }
        ${target.pin && html`<${Pin} version=${target.version} pin=${target.pin} />`}
        <span>
          ${count(target.runs, "run")}
          ${target.last_started_at && html`, last <${Time} at=${target.last_started_at} />`}
        </span>
      </div>
      ${
        health?.reason &&
        html`<p class="notice ${health.state === "parked" ? "bad" : ""}">${health.reason}</p>`
      }
      <${ChunksSetAside} chunks=${target.set_aside} />
      ${target.lanes.length > 0 && html`<${Lanes} target=${target} />`}
      <${Workers} target=${name} workers=${target.workers} />
    </section>
  `;
}
