// The URL's fragment holds the page and all of its filters.
import { withQuery } from "./api.js";
import { useLayoutEffect, useState } from "./vendor.js";
/** @import { Query } from "./api.js" */

function currentRoute() {
  const [path, ...rest] = location.hash.slice(1).split("?");
  return { path: path || "/", query: Object.fromEntries(new URLSearchParams(rest.join("?"))) };
}

export function useRoute() {
  const [route, setRoute] = useState(currentRoute);
  useLayoutEffect(() => {
    const update = () => setRoute(currentRoute());
    addEventListener("hashchange", update);
    return () => removeEventListener("hashchange", update);
  }, []);
  return route;
}

/** @param {Query} query */
export function findingsLink(query) {
  return withQuery("#/findings", query);
}

/** @param {string} id */
export function findingLink(id) {
  return `#/findings/${encodeURIComponent(id)}`;
}

/**
 * A link to this page with other filters, from the first row unless they hold an offset.
 * @param {Query} changes
 */
export function filterLink(changes) {
  const { path, query } = currentRoute();
  return withQuery(`#${path}`, { ...query, offset: null, ...changes });
}

/** @param {Query} changes */
export function setFilters(changes) {
  location.hash = filterLink(changes);
}
