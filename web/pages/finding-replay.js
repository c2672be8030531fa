// What the target does with a finding's input now. This runs the formatter, so it loads apart.
import { post, withQuery } from "../api.js";
import { Code, Plain, SideBySide, UnifiedDiff } from "../code/views.js";
import { useAction, useResource } from "../hooks.js";
import { CopyButton } from "../parts/copy.js";
import { Pin } from "../parts/marks.js";
import { Card, Loaded, Outcome } from "../parts/page.js";
import { html } from "../vendor.js";
/** @import { Resource } from "../hooks.js" */
/** @import { Replay, Repro } from "../replies.js" */

/** @param {{replay: Replay}} props */
function Verdict({ replay: { reproduces, skipped, violations, version, pin } }) {
  const build = html`<${Pin} version=${version} pin=${pin} />`;
  if (reproduces) return html`<p class="notice bad"><b>Reproduces</b> on ${build}</p>`;
  if (skipped) return html`<p class="notice warn"><b>Skipped</b> on ${build}: ${skipped}</p>`;
  return html`
    <p class="notice ${violations.length > 0 ? "warn" : "good"}">
      <b>Does not reproduce</b> on ${build}
      ${violations.map(({ oracle, summary }) => html`<br />It breaks ${oracle}: ${summary}`)}
    </p>
  `;
}

/** @param {{replay: Replay}} props */
function Outputs({ replay }) {
  const { contrast, language, output, second_output, diff, stderr, dumps } = replay;
  const others = Object.entries({
    "first pass": contrast ? null : output,
    "second pass": [output, contrast?.after].includes(second_output) ? null : second_output,
    "unchecked output": replay.unchecked_output,
  });
  return html`
    ${contrast && html`<${SideBySide} contrast=${contrast} language=${language} />`}
    ${diff && html`<${UnifiedDiff} diff=${diff} />`}
    ${others.map(
      ([name, text]) =>
        text !== null && html`<${Code} name=${name} caption text=${text} language=${language} />`,
    )}
    ${stderr && html`<${Plain} name="Standard error" text=${stderr} />`}
    ${dumps.map((dump, index) => html`<${Plain} name="Dump ${index + 1}" text=${dump} />`)}
  `;
}

/** @param {Repro} repro */
function show(repro) {
  if ("replay_error" in repro) {
    return html`<p class="notice warn" role="alert">Could not run: ${repro.replay_error}</p>`;
  }
  const command = repro.commands.join("\n");
  return html`
    <${Verdict} replay=${repro} />
    <${Outputs} replay=${repro} />
    <${Plain} name="Without fuzzd" text=${command} />
    <div class="row">
      <${CopyButton} what="command" text=${command} />
      ${repro.report && html`<${CopyButton} what="report" text=${repro.report} />`}
    </div>
  `;
}

/** @param {{id: string, onStored(): void}} props */
export function ReplayCard({ id, onStored }) {
  /** @type {Resource<Repro>} */
  const resource = useResource(withQuery("repro", { label: id }));
  const action = useAction();
  const replay = async () => {
    resource.set(await post(`findings/${encodeURIComponent(id)}/replay`));
    onStored();
  };
  const tools = html`
    <button title="Run the target again, and store the finding's state" aria-disabled=${action.busy}
      onClick=${() => action.run(replay, "Replayed.")}>
      ${action.busy ? "Replaying…" : "Replay now"}
    </button>
  `;
  return html`
    <${Card} title="Replay" tools=${tools}>
      <${Outcome} action=${action} />
      <${Loaded} resource=${resource} show=${show} waiting="Running the target…" />
    <//>
  `;
}
