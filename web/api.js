// Requests to the daemon. Paths are relative, so that a reverse proxy may add a prefix.
import { askForToken, storedToken } from "./token.js";

const BUSY_RETRIES = 5;

export class ApiError extends Error {
  /**
   * @param {string} message
   * @param {number} status The HTTP status, or 0 if there was no reply.
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** @typedef {Record<string, string | number | null | undefined>} Query */

/**
 * Adds a query to a path, leaving out empty values.
 * @param {string} path
 * @param {Query} query
 */
export function withQuery(path, query) {
  const pairs = Object.entries(query).flatMap(([key, value]) =>
    (value ?? "") === "" ? [] : `${encodeURIComponent(key)}=${encodeURIComponent(String(value))}`,
  );
  return pairs.length > 0 ? `${path}?${pairs.join("&")}` : path;
}

/** @param {string} name */
export const targetPath = (name) => `targets/${encodeURIComponent(name)}`;

/**
 * @param {string} path
 * @param {RequestInit & {headers?: Record<string, string>, unasked?: boolean}} options
 * @param {"json" | "blob"} [form] That of the reply, unless it is an error.
 * @returns {Promise<any>}
 */
async function request(path, { unasked, ...options }, form = "json") {
  for (let retries = 0; ;) {
    const token = storedToken();
    const headers = { ...options.headers, ...(token && { Authorization: `Bearer ${token}` }) };
    const reply = await fetch(path, { ...options, headers, cache: "no-store" }).catch(() => {
      throw new ApiError("The daemon does not answer.", 0);
    });
    const body = await reply[reply.ok ? form : "json"]().catch(() => null);
    if (reply.ok && body) return body;
    if (reply.status === 401) {
      if (token !== storedToken() || (!unasked && (await askForToken()))) continue;
      throw new ApiError("This needs the token.", 401);
    }
    if (reply.status !== 429 || retries++ === BUSY_RETRIES) {
      const message = body?.error ?? `The reply (status ${reply.status}) is not the daemon's.`;
      throw new ApiError(message, reply.status);
    }
    const seconds = Number(reply.headers.get("Retry-After")) || 1;
    await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
  }
}

/**
 * @param {string} path
 * @param {AbortSignal} [signal]
 */
export function get(path, signal) {
  return request(path, { signal });
}

/**
 * Saves a reply as a file. A plain link could not send the token.
 * @param {string} path
 * @param {string} name
 */
export async function download(path, name) {
  const href = URL.createObjectURL(await request(path, {}, "blob"));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/**
 * @param {string} path
 * @param {object} body
 * @param {{unasked?: boolean}} options A write that the user did not ask for opens no dialog.
 */
export function post(path, body = {}, options = {}) {
  const headers = { "Content-Type": "application/json" };
  return request(path, { ...options, method: "POST", headers, body: JSON.stringify(body) });
}
