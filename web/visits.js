// What Back brings back: how far a page was scrolled, the link that had the focus, and what was
// unfolded. A browser cannot do that for pages that load their content after it has gone back.
import { useLayoutEffect, useState } from "./vendor.js";

/** @typedef {{offsets: number[][], link: string | null}} Place */
/** @typedef {{id: string, place?: Place, kept: Record<string, unknown>}} Visit */

const KEY = `fuzzd-visits:${location.pathname}`;
const MOST_VISITS = 100;
const USER_INPUT = ["wheel", "keydown", "pointerdown"];

/** @type {Visit[]} One for each entry of the history, with the current one last. */
let visits = JSON.parse(sessionStorage.getItem(KEY) ?? "[]");
/** @type {Visit | undefined} */
let current;

const scrollers = () => [document.documentElement, ...document.querySelectorAll("[data-scrolls]")];

function endVisit() {
  if (!current) return;
  current.place = {
    offsets: scrollers().map((box) => [box.scrollLeft, box.scrollTop]),
    link: document.activeElement?.closest("main a")?.getAttribute("href") ?? null,
  };
  sessionStorage.setItem(KEY, JSON.stringify(visits));
}

/**
 * Call this when the URL has changed, and the old page is still drawn.
 * @returns {Place | undefined} Where the user left this entry of the history, unless it is new.
 */
export function beginVisit() {
  endVisit();
  if (!history.state) history.replaceState(`${Date.now()} ${Math.random()}`, "");
  const id = history.state;
  current = visits.find((visit) => visit.id === id) ?? { id, kept: {} };
  visits = [...visits.filter((visit) => visit.id !== id).slice(-MOST_VISITS), current];
  return current.place;
}

/**
 * Holds the page at a place until it has loaded, or the user moves.
 * @param {Place} place
 * @returns {() => void} Lets go of it.
 */
export function returnTo({ offsets, link }) {
  const observer = new MutationObserver(hold);
  function release() {
    observer.disconnect();
    for (const type of USER_INPUT) removeEventListener(type, release);
  }
  function hold() {
    scrollers().forEach((box, at) => box.scrollTo(offsets[at]?.[0] ?? 0, offsets[at]?.[1] ?? 0));
    if (document.querySelector(".loading, [aria-busy=true]")) return;
    const followed = link && document.querySelector(`main a[href="${CSS.escape(link)}"]`);
    if (followed instanceof HTMLElement) followed.focus({ preventScroll: true });
    release();
  }
  observer.observe(document.body, { subtree: true, childList: true, attributes: true });
  for (const type of USER_INPUT) addEventListener(type, release, { passive: true });
  hold();
  return release;
}

/**
 * State that comes back with its entry of the history.
 * @template T
 * @param {string} name Unique on the page.
 * @param {T} initial
 * @returns {[T, (value: T) => void]}
 */
export function useKept(name, initial) {
  const [value, setValue] = useState(/** @type {T} */ (current?.kept[name] ?? initial));
  useLayoutEffect(() => {
    if (current) current.kept[name] = value;
  });
  return [value, setValue];
}

history.scrollRestoration = "manual";
addEventListener("pagehide", endVisit);
