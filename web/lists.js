// The lists that counts link to. The Findings page hands its filters to the API as they are, so one
// set of filters makes both the request for a count and its link.
import { withQuery } from "./api.js";
/** @import { Query } from "./api.js" */
/** @import { Finding } from "./replies.js" */

/** @param {Query} filters */
export const findingsLink = (filters) => withQuery("#/findings", filters);

/** @param {Query} filters */
export const findingsPath = (filters) => withQuery("findings", filters);

/** @param {Query} filters */
export const coverageLink = (filters) => withQuery("#/coverage", filters);

/** @param {string} id */
export const findingLink = (id) => `#/${findingPath(id)}`;

/** @param {string} id */
export const findingPath = (id) => `findings/${encodeURIComponent(id)}`;

/** What /status counts of a target, and /coverage of a cell. */
export const NEW = { new: "true" };
export const OPEN = { state: "open" };
export const REGRESSIONS = { ...OPEN, novelty: "regression" };
export const OLD_BUGS = { ...OPEN, novelty: "old" };
export const UNSHRUNK = { ...OPEN, shrunk: "false" };
export const FAILING_NOW = { latest: "true", waiting: "true" };

/**
 * The narrowest list of its target that does not leave a finding out.
 * @param {Finding} finding
 */
export function listWith({ target, state, shrunk }) {
  if (state === "unconfirmed") return { target, all: "true" };
  return { target, waiting: shrunk ? null : "true" };
}
