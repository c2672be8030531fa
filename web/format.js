// Numbers, times and summaries as text.

const WHOLE = new Intl.NumberFormat("en");
const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export const whole = WHOLE.format;
export const compact = COMPACT.format;

/**
 * @param {number} number
 * @param {string} noun
 */
export function count(number, noun) {
  return `${whole(number)} ${number === 1 ? noun : `${noun.replace(/y$/, "ie")}s`}`;
}

/**
 * Rounds down, so that only what is complete reads 100%.
 * @param {number} share
 */
export function percent(share) {
  return share > 0 && share < 0.01 ? "<1%" : `${Math.floor(100 * share + 1e-9)}%`;
}

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds < 60) return `${Math.round(seconds)}s`;
  const minutes = Math.round(seconds / 60);
  if (minutes < 60) return `${minutes}m`;
  const hours = Math.round(minutes / 60);
  return hours < 48 ? `${hours}h` : `${Math.round(hours / 24)}d`;
}

/** @param {number} at */
export function date(at) {
  return DATE.format(1000 * at);
}

/** @param {number} at */
export function ago(at) {
  const seconds = Date.now() / 1000 - at;
  return seconds < 60 ? "just now" : `${duration(seconds)} ago`;
}

/**
 * @param {string} file
 * @param {number} line 0 if there is none.
 */
export function place(file, line) {
  return line > 0 ? `${file}:${line}` : file;
}

/** @param {string} pin */
export const shortPin = (pin) => pin.slice(0, 12);

/** @param {{title: string, oracle: string}} finding */
export function headline({ title, oracle }) {
  return (title || oracle).replace(/^[a-z]+ /, (word) => word[0].toUpperCase() + word.slice(1));
}
