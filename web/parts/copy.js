import { html, useEffect, useState } from "../vendor.js";

const FEEDBACK_MS = 2000;

/**
 * The older way to copy, for pages on plain HTTP, which have no navigator.clipboard.
 * @param {string} text
 */
function copyByCommand(text) {
  /** @param {ClipboardEvent} event */
  const fill = (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  // Safari copies only if something is selected.
  const area = Object.assign(document.createElement("textarea"), { value: text });
  area.className = "unseen";
  area.addEventListener("copy", fill);
  document.body.append(area);
  area.focus({ preventScroll: true });
  area.select();
  const copied = document.execCommand("copy");
  area.remove();
  focused?.focus({ preventScroll: true });
  return copied;
}

/** @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copyByCommand(text);
  }
}

/** @param {{what: string, text: string}} props */
export function CopyButton({ what, text }) {
  const [copied, setCopied] = useState(/** @type {boolean | null} */ (null));
  useEffect(() => {
    if (!copied) return undefined;
    const timer = setTimeout(() => setCopied(null), FEEDBACK_MS);
    return () => clearTimeout(timer);
  }, [copied]);
  return html`
    <span class="copy">
      <button onClick=${async () => setCopied(await copy(text))}>Copy ${what}</button>
      <span role="status">${copied && "Copied"}</span>
    </span>
    ${
      copied === false &&
      html`
      <label class="field full">
        The browser refused. Copy the ${what} from here:
        <textarea readonly rows="4" value=${text} />
      </label>
    `
    }
  `;
}
