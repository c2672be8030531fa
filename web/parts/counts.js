// Counts that link to what they count. An empty list gets no link.
import { count, whole } from "../format.js";
import { useResource } from "../hooks.js";
import { coverageLink, findingsLink, findingsPath } from "../lists.js";
import { html } from "../vendor.js";
/** @import { Query } from "../api.js" */
/** @import { Resource } from "../hooks.js" */
/** @import { Findings } from "../replies.js" */

/** @param {{total: number, noun?: string, href: string}} props */
export function CountLink({ total, noun, href }) {
  const text = noun ? count(total, noun) : whole(total);
  return total > 0 ? html`<a href=${href}>${text}</a>` : html`<span>${text}</span>`;
}

/** @param {{total: number, target: string | null, language: string | null}} props */
export function FailingContexts({ total, target, language }) {
  const href = coverageLink({ target, language, failing: "true" });
  return html`<${CountLink} total=${total} noun="failing context" href=${href} />`;
}

/**
 * A count that the API has promised to be the total of these filters.
 * @param {{total: number, noun?: string, filters: Query}} props
 */
export function FindingCount({ total, noun, filters }) {
  return html`<${CountLink} total=${total} noun=${noun} href=${findingsLink(filters)} />`;
}

/**
 * Any other count, which is asked of the list itself.
 * @param {object} props
 * @param {string} [props.noun]
 * @param {Query} props.filters
 * @param {string} [props.revision] It is asked again when this changes.
 * @param {boolean} [props.optional] Whether to say nothing of an empty list.
 */
export function AskedCount({ noun, filters, revision, optional }) {
  /** @type {Resource<Findings>} */
  const resource = useResource(findingsPath({ ...filters, limit: 0 }), { every: 30, revision });
  if (resource.loading) return html`<span class="loading">…</span>`;
  if (!resource.data) return html`<span title=${resource.error?.message}>?</span>`;
  if (optional && resource.data.total === 0) return null;
  return html`<${FindingCount} total=${resource.data.total} noun=${noun} filters=${filters} />`;
}
