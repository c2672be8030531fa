// Contexts by kind of probe. A failing cell links to the findings that it counts.
import { compact, count } from "../format.js";
import { FAILING_NOW, findingsLink } from "../lists.js";
import { Term } from "../parts/terms.js";
import { html, useLayoutEffect, useRef } from "../vendor.js";
/** @import { Coverage } from "../replies.js" */

export const SIGNS = { clean: "✓", untried: "·" };

/** @param {Element} link */
const columnOf = (link) => link.closest("td")?.cellIndex ?? 0;

/**
 * The link beside this one, or the nearest in the next row that has any.
 * @param {HTMLAnchorElement} link
 * @param {string} key
 */
function neighbour(link, key) {
  const step = key === "ArrowLeft" || key === "ArrowUp" ? -1 : 1;
  const rows = [...(link.closest("tbody")?.rows ?? [])]
    .map((row) => [...row.querySelectorAll("a")])
    .filter((links) => links.length > 0);
  const row = rows.findIndex((links) => links.includes(link));
  if (key === "ArrowLeft" || key === "ArrowRight") return rows[row][rows[row].indexOf(link) + step];
  const distance = (/** @type {Element} */ other) => Math.abs(columnOf(other) - columnOf(link));
  return rows[row + step]?.sort((a, b) => distance(a) - distance(b))[0];
}

/** @param {KeyboardEvent} event */
function moveFocus(event) {
  const { key, target, altKey, metaKey } = event;
  if (!key.startsWith("Arrow") || altKey || metaKey || !(target instanceof HTMLAnchorElement)) return;
  event.preventDefault();
  neighbour(target, key)?.focus();
}

/** Makes the map one stop for the Tab key, which keeps the focus when a poll moves its row. */
function useOneTabStop() {
  const body = useRef(/** @type {HTMLElement | null} */ (null));
  const stop = useRef(/** @type {HTMLElement | null} */ (null));
  /** @param {HTMLElement | null | undefined} link */
  const moveStop = (link) => {
    stop.current?.setAttribute("tabindex", "-1");
    link?.setAttribute("tabindex", "0");
    stop.current = link ?? null;
  };
  const hadFocus = document.activeElement === stop.current;
  useLayoutEffect(() => {
    if (!stop.current?.isConnected) moveStop(body.current?.querySelector("a"));
    if (hadFocus) stop.current?.focus({ preventScroll: true });
  });
  /** @param {{currentTarget: HTMLElement}} event */
  const onFocus = (event) => moveStop(event.currentTarget);
  return { body, onFocus };
}

/** @param {{coverage: Coverage}} props */
export function CoverageMap({ coverage: { target, language, kinds, contexts } }) {
  const { body, onFocus } = useOneTabStop();
  /**
   * @param {Coverage["contexts"][number]} row
   * @param {string} kind
   */
  const cell = ({ context, cells, findings }, kind) => {
    const state = cells[kind] ?? "untried";
    if (state !== "failing") {
      const name = `${state}: ${kind} in ${context}`;
      return html`
        <span class="cell ${state}" role="img" aria-label=${name} title=${name}>${SIGNS[state]}</span>
      `;
    }
    const name = `${count(findings[kind], "finding")}: ${kind} in ${context}`;
    const href = findingsLink({ target, hit_language: language, context, kind, ...FAILING_NOW });
    return html`
      <a class="cell failing" href=${href} aria-label=${name} title=${name} tabindex="-1"
        onFocus=${onFocus}>${compact(findings[kind])}</a>
    `;
  };
  const untried = html`
    <td class="untried muted" colspan=${kinds.length || 1}>No gap within it has been tried</td>
  `;
  const rows = contexts.map(
    (row) => html`
      <tr key=${row.context}>
        <th scope="row"><code>${row.context}</code></th>
        ${
          Object.keys(row.cells).length === 0
            ? untried
            : kinds.map((kind) => html`<td key=${kind}>${cell(row, kind)}</td>`)
        }
      </tr>
    `,
  );
  return html`
    <div class="card map" data-scrolls>
      <table aria-label="Contexts by kind of probe">
        <thead>
          <tr>
            <th scope="col"><${Term} word="context" text="Context" /></th>
            ${kinds.map((kind) => html`<th scope="col"><span class="upright">${kind}</span></th>`)}
          </tr>
        </thead>
        <tbody ref=${body} onKeyDown=${moveFocus}>${rows}</tbody>
      </table>
    </div>
  `;
}
