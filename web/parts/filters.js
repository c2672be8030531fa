// Controls whose values live in the URL.
import { whole } from "../format.js";
import { filterLink, setFilters } from "../route.js";
import { html, useEffect, useLayoutEffect, useRef } from "../vendor.js";
/** @import { Page } from "../replies.js" */
/** @typedef {{currentTarget: HTMLInputElement}} Change */

const TYPING_PAUSE_MS = 250;

/** @type {(name: string, value: string | null, resets?: string) => void} */
const setFilter = (name, value, resets) =>
  setFilters({ [name]: value, ...(resets && { [resets]: null }) });

/**
 * @param {object} props
 * @param {string} props.label
 * @param {string} props.name The key in the URL.
 * @param {string} [props.value]
 * @param {(string | [value: string, text: string])[]} props.options
 * @param {string} [props.any] The text of the option that sets no value.
 * @param {string} [props.resets] A key that makes no sense once this one changes.
 */
export function Select({ label, name, value = "", options, any, resets }) {
  const pairs = options.map((option) => (Array.isArray(option) ? option : [option, option]));
  if (any) pairs.unshift(["", any]);
  if (!pairs.some(([known]) => known === value)) pairs.push([value, value]);
  /** @param {Change} event */
  const change = (event) => setFilter(name, event.currentTarget.value, resets);
  return html`
    <div class="field">
      <label for="filter-${name}">${label}</label>
      <select id="filter-${name}" value=${value} onChange=${change}>
        ${pairs.map(([key, text]) => html`<option key=${key} value=${key}>${text}</option>`)}
      </select>
    </div>
  `;
}

/** @param {{label: string, name: string, on: string, value?: string, resets?: string}} props */
export function Switch({ label, name, on, value, resets }) {
  /** @param {Change} event */
  const change = (event) => setFilter(name, event.currentTarget.checked ? on : null, resets);
  return html`
    <label class="switch">
      <input type="checkbox" checked=${value === on} onChange=${change} />${label}
    </label>
  `;
}

/** @param {{label: string, value?: string}} props */
export function Search({ label, value = "" }) {
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  const timer = useRef(0);
  const sent = useRef("");

  // The URL lags behind the typing, so only a change from elsewhere may overwrite the text.
  useLayoutEffect(() => {
    if (input.current && value !== sent.current) input.current.value = sent.current = value;
  }, [value]);
  useEffect(() => () => clearTimeout(timer.current), []);

  const send = () => {
    const refining = sent.current !== "";
    sent.current = input.current?.value ?? "";
    // One search is one step in the history, however slowly it is typed.
    setFilters({ q: sent.current }, refining ? "replace" : "assign");
  };
  const type = () => {
    clearTimeout(timer.current);
    timer.current = setTimeout(send, TYPING_PAUSE_MS);
  };
  return html`
    <div class="search">
      <input type="search" aria-label=${label} placeholder=${label} aria-keyshortcuts="/"
        autocomplete="off" ref=${input} onInput=${type} />
      <kbd aria-hidden="true">/</kbd>
    </div>
  `;
}

/**
 * A filter that is in force, as a link that removes it.
 * @param {{name: string, label: string, value: string}} props
 */
export function Chip({ name, label, value }) {
  return html`
    <a class="chip" href=${filterLink({ [name]: null })} aria-label=${`Remove ${label} ${value}`.trim()}>
      ${label}${value && html` <code>${value}</code>`} ×
    </a>
  `;
}

/** @param {{page: Page}} props */
export function Pager({ page: { total, limit, offset } }) {
  if (total === 0 || (offset === 0 && total <= limit)) return null;
  /**
   * @param {string} text
   * @param {number} to
   * @param {boolean} possible
   */
  const step = (text, to, possible) => {
    const go = () => {
      if (possible) location.assign(filterLink({ offset: to > 0 ? to : null }));
    };
    return html`<button aria-disabled=${!possible} onClick=${go}>${text}</button>`;
  };
  const end = Math.min(total, offset + limit);
  const range = offset < total ? `${whole(offset + 1)}–${whole(end)}` : "None";
  return html`
    <nav class="row pager" aria-label="Pages">
      ${step("Previous", Math.min(offset, total) - limit, offset > 0)}
      <span class="muted">${range} of ${whole(total)}</span>
      ${step("Next", end, end < total)}
    </nav>
  `;
}
