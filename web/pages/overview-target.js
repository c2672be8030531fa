// One target: its health, its counts, and the controls of its sweep.
import { post, targetPath } from "../api.js";
import { count, duration, percent } from "../format.js";
import { useAction } from "../hooks.js";
import { OLD_BUGS, OPEN, REGRESSIONS, UNSHRUNK } from "../lists.js";
import { AskedCount, FindingCount } from "../parts/counts.js";
import { Badge, Pin, Time } from "../parts/marks.js";
import { Outcome } from "../parts/page.js";
import { html, useState } from "../vendor.js";
import { ChunksSetAside, Workers } from "./overview-fleet.js";
import { Lanes } from "./overview-lanes.js";
/** @import { Query } from "../api.js" */
/** @import { Health, Target } from "../replies.js" */

const BUDGETS = ["10m", "1h", "8h"];

/**
 * @param {object} props
 * @param {string} props.name
 * @param {Health} props.health
 * @param {ReturnType<typeof useAction>} props.action
 * @param {() => void} props.reload
 */
function Controls({ name, health, action, reload }) {
  const [budget, setBudget] = useState("");
  /**
   * @param {"run" | "stop"} verb
   * @param {object} body
   */
  const send = (verb, body = {}) =>
    action.run(() => post(`${targetPath(name)}/${verb}`, body).then(reload));
  /** @param {{currentTarget: HTMLSelectElement}} event */
  const choose = (event) => setBudget(event.currentTarget.value);
  const sweeping = health.state === "sweeping";
  const stopped = health.state === "stopped";
  return html`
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
}

/** @param {{target: Target}} props */
function Facts({ target }) {
  const { target: name, findings, regressions, unshrunk, reach } = target;
  /**
   * @param {number} total
   * @param {string} noun
   * @param {Query} filters
   */
  const link = (total, noun, filters) =>
    html`<${FindingCount} total=${total} noun=${noun} filters=${{ target: name, ...filters }} />`;
  const oldBugs = html`
    <${AskedCount} noun="old bug" optional filters=${{ target: name, ...OLD_BUGS }}
      revision="${findings} ${regressions} ${target.pin}" />
  `;
  return html`
    <div class="row facts">
      ${link(findings, "open finding", OPEN)}
      ${regressions > 0 && link(regressions, "regression", REGRESSIONS)}
      ${findings > 0 && oldBugs}
      ${unshrunk > 0 && link(unshrunk, "unshrunk finding", UNSHRUNK)}
      ${reach && html`<a href="#/reach">${percent(reach.reached / reach.blocks)} of its code run</a>`}
      ${target.pin && html`<${Pin} version=${target.version} pin=${target.pin} />`}
      <span>
        ${count(target.runs, "run")}
        ${target.last_started_at && html`, last <${Time} at=${target.last_started_at} />`}
      </span>
    </div>
  `;
}

/** @param {{health: Health}} props */
function Schedule({ health: { state, reason, requested } }) {
  return html`
    ${reason && html`<p class="notice ${state === "parked" ? "bad" : ""}">${reason}</p>`}
    ${requested > 0 && html`<p class="notice info">A requested run has ${duration(requested)} left.</p>`}
  `;
}

/** @param {{target: Target, sweeping: boolean, reload(): void}} props */
export function TargetCard({ target, sweeping, reload }) {
  const { target: name, health } = target;
  const action = useAction();
  return html`
    <section class="card stack" aria-label=${name}>
      <div class="row spread">
        <div class="row">
          <h2>${name}</h2>
          <span role="status"><${Badge} word=${health?.state ?? "not swept by this daemon"} /></span>
          ${health && html`<span class="facts"><${Time} at=${health.since} /></span>`}
        </div>
        ${
          sweeping &&
          health &&
          html`<${Controls} name=${name} health=${health} action=${action} reload=${reload} />`
        }
      </div>
      <${Outcome} action=${action} />
      <${Facts} target=${target} />
      ${health && html`<${Schedule} health=${health} />`}
      <${ChunksSetAside} chunks=${target.set_aside} />
      ${target.lanes.length > 0 && html`<${Lanes} target=${target} />`}
      <${Workers} target=${name} workers=${target.workers} />
    </section>
  `;
}
