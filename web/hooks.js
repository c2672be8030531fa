// Requests as component state.
import { get } from "./api.js";
import { useEffect, useState } from "./vendor.js";
/** @import { ApiError } from "./api.js" */

/**
 * @template T
 * @typedef {object} Resource
 * @property {T | null} data The last good reply. It stays while the next loads, to avoid flicker.
 * @property {ApiError | null} error
 * @property {boolean} loading Whether the path has had no answer yet.
 * @property {() => void} reload
 * @property {(data: T) => void} set Takes the reply to a write in place of a reload.
 */

/**
 * @param {string | null} path Null asks for nothing, and gives no data.
 * @param {object} [options]
 * @param {number} [options.every] Seconds between requests while the page is visible.
 * @param {string} [options.revision] Any change of this causes a reload.
 * @returns {Resource<any>}
 */
export function useResource(path, { every, revision } = {}) {
  const [state, setState] = useState({
    path: "",
    data: null,
    error: /** @type {ApiError | null} */ (null),
  });
  const [reloads, setReloads] = useState(0);

  useEffect(() => {
    if (path === null) return undefined;
    const controller = new AbortController();
    const { signal } = controller;
    let timer = 0;
    const poll = () => {
      if (!document.hidden) load();
      else document.addEventListener("visibilitychange", poll, { once: true, signal });
    };
    const load = async () => {
      try {
        const data = await get(path, signal);
        if (signal.aborted) return;
        setState({ path, data, error: null });
      } catch (thrown) {
        if (signal.aborted) return;
        const error = /** @type {ApiError} */ (thrown);
        setState((old) => ({ path, data: old.path === path ? old.data : null, error }));
        // Polling would reopen the dialog that the user has just dismissed.
        if (error.status === 401) return;
      }
      if (every) timer = setTimeout(poll, 1000 * every);
    };
    load();
    return () => {
      controller.abort();
      clearTimeout(timer);
    };
  }, [path, every, revision, reloads]);

  return {
    data: path === null ? null : state.data,
    error: path === null ? null : state.error,
    loading: path !== null && state.path !== path,
    reload: () => setReloads((count) => count + 1),
    set: (data) => setState({ path: path ?? "", data, error: null }),
  };
}

/** Runs one write at a time, and keeps what became of the last. */
export function useAction() {
  const [state, setState] = useState({ busy: false, done: "", error: "" });
  /**
   * @template T
   * @param {() => Promise<T>} write
   * @param {string} [done] What to say if it succeeds.
   * @returns {Promise<T | null>} Null if it failed, or another is running.
   */
  const run = async (write, done = "") => {
    if (state.busy) return null;
    setState({ busy: true, done: "", error: "" });
    try {
      const result = await write();
      setState({ busy: false, done, error: "" });
      return result;
    } catch (error) {
      setState({ busy: false, done: "", error: /** @type {Error} */ (error).message });
      return null;
    }
  };
  return { ...state, run };
}
