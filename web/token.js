// The token that writes need, and reads too unless the daemon listens on loopback.

// Daemons behind one reverse proxy share an origin, but not a token.
const KEY = `fuzzd-token:${location.pathname}`;
const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("token"));
const input = /** @type {HTMLInputElement} */ (dialog.querySelector("input"));
const refusal = /** @type {HTMLElement} */ (dialog.querySelector("[role=alert]"));

/** @type {Promise<boolean> | null} */
let question = null;

export function storedToken() {
  return sessionStorage.getItem(KEY);
}

/**
 * Asks for a token in place of the stored one. Requests that fail together share one dialog.
 * @returns {Promise<boolean>} Whether the user gave one.
 */
export function askForToken() {
  question ??= new Promise((resolve) => {
    refusal.hidden = storedToken() === null;
    sessionStorage.removeItem(KEY);
    dialog.returnValue = "";
    dialog.onclose = () => {
      const given = dialog.returnValue === "use";
      if (given) sessionStorage.setItem(KEY, input.value.trim());
      input.value = "";
      question = null;
      resolve(given);
    };
    dialog.showModal();
  });
  return question;
}
