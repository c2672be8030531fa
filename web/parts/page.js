// What every page is made of: a title, cards, and the states of a request.
import { whole } from "../format.js";
import { html, useLayoutEffect } from "../vendor.js";
import { explained } from "./terms.js";
/** @import { Resource, useAction } from "../hooks.js" */

/** @param {{text: string, tab?: string}} props */
export function Title({ text, tab = text }) {
  useLayoutEffect(() => {
    document.title = `${tab} · fuzzd`;
  }, [tab]);
  return html`<h1>${text}</h1>`;
}

/** @param {{title: string, tools?: unknown, children: unknown}} props */
export function Card({ title, tools, children }) {
  return html`
    <section class="card stack" aria-label=${title}>
      <div class="row spread"><h2>${title}</h2>${tools}</div>
      ${children}
    </section>
  `;
}

/**
 * A part of a card that lists things.
 * @param {{title: string, total: number, children: unknown}} props
 */
export function Section({ title, total, children }) {
  return html`
    <section class="stack">
      <h3>${title} <span class="muted">${whole(total)}</span></h3>
      ${children}
    </section>
  `;
}

/**
 * A table that may be too wide. It takes the focus, so that the arrow keys can scroll it.
 * @param {{name: string, kind?: string, columns: unknown[], children: unknown}} props
 */
export function Table({ name, kind = "matrix", columns, children }) {
  const headings = columns.map((one) => (typeof one === "string" ? explained(one) : one));
  return html`
    <div class="scroll" role="group" aria-label=${name} tabindex="0">
      <table class=${kind} aria-label=${name}>
        <thead><tr>${headings.map((heading) => html`<th scope="col">${heading}</th>`)}</tr></thead>
        ${children}
      </table>
    </div>
  `;
}

/** @param {{title: string, children: unknown}} props */
export function Empty({ title, children }) {
  return html`<div class="empty"><strong>${title}</strong><p>${children}</p></div>`;
}

/**
 * Shows a resource's data, under the error if a later request has failed.
 * @template T
 * @param {{resource: Resource<T>, show(data: T): unknown, waiting?: string}} props
 */
export function Loaded({ resource: { data, error, reload }, show, waiting = "Loading…" }) {
  return html`
    ${
      error &&
      html`
      <div class="notice bad row spread" role="alert">
        <span>${error.message}${data && " What is shown may be out of date."}</span>
        <button onClick=${reload}>Try again</button>
      </div>
    `
    }
    ${!data && !error && html`<p class="empty loading" role="status">${waiting}</p>`}
    ${data && show(data)}
  `;
}

/** @param {{action: ReturnType<typeof useAction>}} props */
export function Outcome({ action: { done, error } }) {
  return html`
    <p class="outcome" role="status">${done}</p>
    ${error && html`<p class="notice bad" role="alert">${error}</p>`}
  `;
}
