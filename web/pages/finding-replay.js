// What the target does with a finding's input now. This runs the formatter, so it loads apart.
import { ApiError, post, withQuery } from "../api.js";
import { Plain } from "../code/views.js";
import { shortPin } from "../format.js";
import { useAction, useResource } from "../hooks.js";
import { findingPath } from "../lists.js";
import { CopyButton } from "../parts/copy.js";
import { Card, Loaded, Outcome } from "../parts/page.js";
import { html, useState } from "../vendor.js";
import { Outputs } from "./finding-outputs.js";
import { CouldNotRun, Verdict } from "./finding-verdict.js";
/** @import { Resource } from "../hooks.js" */
/** @import { Finding, Pins, Repro } from "../replies.js" */

/** @param {{target: string, pin: string, onChange(pin: string): void}} props */
function BuildChoice({ target, pin, onChange }) {
  /** @type {Resource<Pins>} */
  const { data } = useResource(withQuery("pins", { target }));
  const kept = data?.pins.filter((one) => one.kept) ?? [];
  if (kept.length < 2) return null;
  /** @param {{currentTarget: HTMLSelectElement}} event */
  const choose = (event) => onChange(event.currentTarget.value);
  return html`
    <select class="build" aria-label="Build" value=${pin} onChange=${choose}>
      <option value="">Installed build</option>
      ${kept.map((one) => html`<option value=${one.pin}>${shortPin(one.pin)} ${one.version}</option>`)}
    </select>
  `;
}

/** @param {{repro: Repro, finding: Finding, how: string}} props */
function Result({ repro, finding, how }) {
  if ("replay_error" in repro)
    return html`<${CouldNotRun} cause=${repro.replay_error} target=${finding.target} />`;
  return html`
    <${Verdict} replay=${repro} finding=${finding} how=${how} />
    <${Outputs} replay=${repro} finding=${finding} />
    <${Plain} name="Without fuzzd" text=${repro.script} />
    <div class="row">
      <${CopyButton} what="command" text=${repro.script} />
      ${repro.report && html`<${CopyButton} what="report" text=${repro.report} />`}
    </div>
  `;
}

/** @param {{finding: Finding, onStored(): void}} props */
export function ReplayCard({ finding, onStored }) {
  const [pin, setPin] = useState("");
  const [stored, setStored] = useState(/** @type {Repro | null} */ (null));
  /** @type {Resource<Repro>} */
  const resource = useResource(stored ? null : withQuery("repro", { label: finding.id, pin }));
  const action = useAction();
  const replay = async () => {
    const result = await post(`${findingPath(finding.id)}/replay`).catch((error) => {
      if (error instanceof ApiError && error.status === 409) return { replay_error: error.message };
      throw error;
    });
    setStored(result);
    setPin("");
    onStored();
  };
  /** @param {string} chosen */
  const choose = (chosen) => {
    setStored(null);
    setPin(chosen);
  };
  const tools = html`
    <div class="row">
      <${BuildChoice} target=${finding.target} pin=${pin} onChange=${choose} />
      <button title="Run every hit on the installed build, and store the finding's state"
        aria-disabled=${action.busy} onClick=${() => action.run(replay)}>
        ${action.busy ? "Replaying…" : "Replay now"}
      </button>
    </div>
  `;
  const how = stored ? "stored" : pin ? "pinned" : "glance";
  /** @param {Repro} repro */
  const show = (repro) => html`<${Result} repro=${repro} finding=${finding} how=${how} />`;
  const done = stored && !action.busy && !("replay_error" in stored) ? "Replayed." : "";
  // The verdict on another build must not stand under this one's name.
  const fresh = resource.loading ? { ...resource, data: null, error: null } : resource;
  return html`
    <${Card} title="Replay" tools=${tools}>
      <${Outcome} action=${{ ...action, done }} />
      ${
        stored
          ? show(stored)
          : html`<${Loaded} resource=${fresh} show=${show} waiting="Running the target…" />`
      }
    <//>
  `;
}
