// The URL's fragment holds the page and all of its filters.
import { withQuery } from "./api.js";
import { useLayoutEffect, useState } from "./vendor.js";
import { beginVisit } from "./visits.js";
/** @import { Query } from "./api.js" */

/** Where setFilters() has sent the tab. */
let filteredUrl = "";

function currentRoute() {
  const [path, ...rest] = location.hash.slice(1).split("?");
  return { path: path || "/", query: Object.fromEntries(new URLSearchParams(rest.join("?"))) };
}

function arrive() {
  const byControl = location.href === filteredUrl;
  filteredUrl = "";
  return { ...currentRoute(), byControl, place: beginVisit() };
}

export function useRoute() {
  const [route, setRoute] = useState(arrive);
  useLayoutEffect(() => {
    const update = () => setRoute(arrive());
    addEventListener("hashchange", update);
    return () => removeEventListener("hashchange", update);
  }, []);
  return route;
}

/**
 * A link to this page with other filters, from the first row unless they hold an offset.
 * @param {Query} changes
 */
export function filterLink(changes) {
  const { path, query } = currentRoute();
  return withQuery(`#${path}`, { ...query, offset: null, ...changes });
}

/**
 * Unlike a link, this leaves the page scrolled as it is, with the control in view.
 * @param {Query} changes
 * @param {"assign" | "replace"} [how]
 */
export function setFilters(changes, how = "assign") {
  filteredUrl = new URL(filterLink(changes), location.href).href;
  location[how](filteredUrl);
}
