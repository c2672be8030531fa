// What it means for a finding to be part of another, which is its root.
import { get } from "../api.js";
import { headline } from "../format.js";
import { findingLink, findingPath } from "../lists.js";
import { html, useLayoutEffect, useRef } from "../vendor.js";
/** @import { Finding } from "../replies.js" */

/**
 * The finding that a merge into this id would join.
 * @param {string} id
 * @returns {Promise<Finding>}
 */
export async function loadRoot(id) {
  const finding = await get(findingPath(id));
  return finding.merged_into ? get(findingPath(finding.merged_into)) : finding;
}

/**
 * How a root keeps the findings that are merged into it out of sight, or "" if it does not.
 * @param {Finding} root
 */
function hidingBy({ state, known, reason }) {
  const why = reason ? ` (${reason})` : "";
  if (state === "unconfirmed") return "is unconfirmed, so no list shows it and it fails no run";
  if (state === "ignored" || (reason && !known))
    return `is ignored${why}, so it is not listed as open or new, and fails no run`;
  return known ? `is in the baseline${why}, so it is never new, and fails no run` : "";
}

/**
 * What follows from a merge that a user may not expect.
 * @param {Finding} finding
 * @param {Finding} root
 */
export function consequencesOf(finding, root) {
  const hiding = hidingBy(root);
  const stillFails = !["fixed", "unconfirmed"].includes(finding.state);
  const fixed = stillFails
    ? "is fixed. The merge will reopen it, as this finding still fails."
    : "is fixed, and this finding will be listed as fixed with it.";
  return [
    root.state === "fixed" && `${root.id} ${fixed}`,
    hiding && `${root.id} ${hiding}. The same will hold for this finding and its later hits.`,
  ].filter(Boolean);
}

/** @param {{finding: Finding, root: Finding, onMerge(): void, onCancel(): void}} props */
export function MergeQuestion({ finding, root, onMerge, onCancel }) {
  const cancel = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => cancel.current?.focus(), [root]);
  return html`
    <div class="notice warn stack" role="alertdialog" aria-label="Merge into ${root.id}?">
      <p><b>${headline(root)}</b></p>
      ${consequencesOf(finding, root).map((text) => html`<p>${text}</p>`)}
      <div class="row">
        <button onClick=${onMerge}>Merge anyway</button>
        <button ref=${cancel} onClick=${onCancel}>Cancel</button>
      </div>
    </div>
  `;
}

/** @param {{id: string, root: Finding | null}} props The root is null while it loads. */
export function MergedNotice({ id, root }) {
  const hiding = root && (root.state === "fixed" ? "is fixed, so it is not listed as open" : hidingBy(root));
  return html`
    <p class="notice ${hiding ? "warn" : ""}">
      Merged into <a href=${findingLink(id)}>${id}</a>, which stands for it in every list.
      ${hiding && ` That finding ${hiding}. The same holds for this one.`}
    </p>
  `;
}
