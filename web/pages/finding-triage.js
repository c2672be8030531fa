import { ApiError, get, post } from "../api.js";
import { useAction } from "../hooks.js";
import { findingPath } from "../lists.js";
import { Card, Outcome } from "../parts/page.js";
import { html, useLayoutEffect, useState } from "../vendor.js";
import { consequencesOf, loadRoot, MergeQuestion } from "./finding-merge.js";
/** @import { Finding, FindingWithHistory } from "../replies.js" */

/**
 * One field and its button. With no label there is only the button, which stays the same element
 * so that it keeps the focus when an action turns into its undoing.
 * @param {object} props
 * @param {string | null} props.label
 * @param {string} props.button
 * @param {(text: string) => void} props.onSubmit
 */
function Form({ label, button, onSubmit }) {
  const [text, setText] = useState("");
  useLayoutEffect(() => setText(""), [label]);
  /** @param {SubmitEvent} event */
  const submit = (event) => {
    event.preventDefault();
    onSubmit(text.trim());
  };
  /** @param {{currentTarget: HTMLInputElement}} event */
  const type = (event) => setText(event.currentTarget.value);
  const field = html`
    <input required pattern=".*\\S.*" autocomplete="off" value=${text} onInput=${type} />
  `;
  return html`
    <form class="row triage" onSubmit=${submit}>
      ${label && html`<label class="field">${label}${field}</label>`}
      <button key="button">${button}</button>
    </form>
  `;
}

/**
 * A save names the note that the draft began from. If that has changed, the draft stays and the
 * newer note is shown, so that only a further save replaces it.
 * @param {object} props
 * @param {Finding} props.finding
 * @param {ReturnType<typeof useAction>} props.action
 * @param {(finding: FindingWithHistory) => void} props.onChange
 */
function NoteForm({ finding, action, onChange }) {
  const [draft, setDraft] = useState(/** @type {{text: string, base: string} | null} */ (null));
  const [newer, setNewer] = useState(/** @type {string | null} */ (null));
  const { text, base } = draft ?? { text: finding.note, base: finding.note };
  const path = findingPath(finding.id);
  const save = async () => {
    try {
      const saved = await post(`${path}/triage`, { note: text.trim(), old_note: base });
      onChange(saved);
      // What was typed in the meantime stays.
      setDraft((now) => (now && now.text !== text ? { ...now, base: saved.note } : null));
      setNewer(null);
    } catch (error) {
      if (!(error instanceof ApiError) || error.status !== 409) throw error;
      const stored = await get(path);
      onChange(stored);
      setDraft((now) => ({ text: now?.text ?? text, base: stored.note }));
      setNewer(stored.note);
      throw new ApiError("Not saved, as the note has changed. Save again to replace it.", 409);
    }
  };
  /** @param {SubmitEvent} event */
  const submit = (event) => {
    event.preventDefault();
    action.run(save, "Note saved.");
  };
  /** @param {{currentTarget: HTMLTextAreaElement}} event */
  const type = (event) => setDraft({ text: event.currentTarget.value, base });
  const newerField = html`
    <label class="field full">
      Saved in the meantime<textarea rows="3" readonly value=${newer} />
    </label>
  `;
  return html`
    <form class="row triage" onSubmit=${submit}>
      <label class="field full">Note<textarea rows="3" value=${text} onInput=${type} /></label>
      ${newer !== null && newerField}
      <button>Save note</button>
    </form>
  `;
}

/**
 * @param {object} props
 * @param {Finding} props.finding
 * @param {Finding} props.root The one that it is merged into, or itself. Ignoring acts on that.
 * @param {(finding: FindingWithHistory) => void} props.onChange
 */
export function TriageCard({ finding, root, onChange }) {
  const action = useAction();
  const [doubtful, setDoubtful] = useState(/** @type {Finding | null} */ (null));
  /**
   * @param {object} change
   * @param {string} done
   */
  const triage = (change, done) =>
    action.run(() => post(`${findingPath(finding.id)}/triage`, change).then(onChange), done);
  /** @param {Finding} into */
  const mergeInto = (into) => {
    setDoubtful(null);
    triage({ merge_into: into.id }, "Merged.");
  };
  /** @param {string} id */
  const askToMerge = async (id) => {
    setDoubtful(null);
    const into = await action.run(() => loadRoot(id));
    if (!into) return;
    if (into.id !== finding.id && consequencesOf(finding, into).length > 0) setDoubtful(into);
    else mergeInto(into);
  };
  /** @param {string} reason */
  const ignoreFor = (reason) => triage({ ignore: reason }, "Ignored.");

  const mayBeNew =
    ["open", "reopened"].includes(finding.state) && finding.shrunk && !finding.known && !finding.merged_into;
  const seen = html`
    <button onClick=${() => triage({ seen: finding.new }, "")}>
      Mark as ${finding.new ? "seen" : "new"}
    </button>
  `;
  const whose = root.id === finding.id ? "" : ` ${root.id}`;
  const ignore =
    root.state === "ignored"
      ? html`<${Form} button="Stop ignoring${whose}"
          onSubmit=${() => triage({ ignore: null }, "No longer ignored.")} />`
      : html`<${Form} label="Reason to ignore${whose}" button="Ignore" onSubmit=${ignoreFor} />`;
  const merge = finding.merged_into
    ? html`<${Form} button="Split from ${finding.merged_into}"
        onSubmit=${() => triage({ unmerge: true }, "Split.")} />`
    : html`<${Form} label="Merge into finding (id)" button="Merge" onSubmit=${askToMerge} />`;
  return html`
    <${Card} title="Triage" tools=${mayBeNew && seen}>
      <${NoteForm} key=${finding.id} finding=${finding} action=${action} onChange=${onChange} />
      ${ignore}
      ${merge}
      ${
        doubtful &&
        html`<${MergeQuestion} finding=${finding} root=${doubtful}
          onMerge=${() => mergeInto(doubtful)} onCancel=${() => setDoubtful(null)} />`
      }
      <${Outcome} action=${action} />
    <//>
  `;
}
