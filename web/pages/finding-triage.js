import { post } from "../api.js";
import { useAction } from "../hooks.js";
import { Card, Outcome } from "../parts/page.js";
import { html, useLayoutEffect, useState } from "../vendor.js";
/** @import { Finding, FindingWithHistory } from "../replies.js" */

/**
 * One field and its button. With no label there is only the button, which stays the same element
 * so that it keeps the focus when an action turns into its undoing.
 * @param {object} props
 * @param {string | null} props.label
 * @param {string} props.button
 * @param {string} [props.saved] The stored text, for a field of several lines that may be emptied.
 * @param {(text: string) => void} props.onSubmit
 */
function Form({ label, button, saved, onSubmit }) {
  const [text, setText] = useState(saved ?? "");
  useLayoutEffect(() => setText(saved ?? ""), [saved, label]);
  /** @param {SubmitEvent} event */
  const submit = (event) => {
    event.preventDefault();
    onSubmit(text.trim());
  };
  /** @param {{currentTarget: HTMLInputElement}} event */
  const type = (event) => setText(event.currentTarget.value);
  const width = saved === undefined ? "" : "full";
  const field =
    saved === undefined
      ? html`<input required pattern=".*\\S.*" autocomplete="off" value=${text} onInput=${type} />`
      : html`<textarea rows="3" value=${text} onInput=${type} />`;
  return html`
    <form class="row triage" onSubmit=${submit}>
      ${label && html`<label class="field ${width}">${label}${field}</label>`}
      <button key="button">${button}</button>
    </form>
  `;
}

/** @param {{finding: Finding, onChange(finding: FindingWithHistory): void}} props */
export function TriageCard({ finding, onChange }) {
  const action = useAction();
  /**
   * @param {string} done
   * @param {(text: string) => object} change
   * @returns {(text: string) => void}
   */
  const triage = (done, change) => (text) => {
    const path = `findings/${encodeURIComponent(finding.id)}/triage`;
    action.run(() => post(path, change(text)).then(onChange), done);
  };
  const ignore =
    finding.state === "ignored"
      ? html`<${Form} button="Stop ignoring"
          onSubmit=${triage("No longer ignored.", () => ({ ignore: null }))} />`
      : html`<${Form} label="Reason to ignore" button="Ignore"
          onSubmit=${triage("Ignored.", (reason) => ({ ignore: reason }))} />`;
  const merge = finding.merged_into
    ? html`<${Form} button="Split from ${finding.merged_into}"
        onSubmit=${triage("Split.", () => ({ unmerge: true }))} />`
    : html`<${Form} label="Merge into finding (id)" button="Merge"
        onSubmit=${triage("Merged.", (id) => ({ merge_into: id }))} />`;
  return html`
    <${Card} title="Triage">
      <${Form} label="Note" button="Save note" saved=${finding.note}
        onSubmit=${triage("Note saved.", (note) => ({ note }))} />
      ${ignore}
      ${merge}
      <${Outcome} action=${action} />
    <//>
  `;
}
