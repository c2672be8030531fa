// Long lists are drawn a part at a time.
import { count } from "../format.js";
import { html, useState } from "../vendor.js";

/**
 * The first items of a long list, and a button for more.
 * @template T
 * @param {T[]} items
 * @param {number} first How many to show at the start.
 * @param {string} noun What an item is.
 * @returns {[T[], unknown]}
 */
export function useFirst(items, first, noun) {
  const [limit, setLimit] = useState(first);
  const rest = `${count(items.length - limit, noun)} hidden`;
  const more = html`<button onClick=${() => setLimit(8 * limit)}>Show more (${rest})</button>`;
  return [items.slice(0, limit), items.length > limit && html`<div>${more}</div>`];
}
