// Short inline facts: badges, times and pins.
import { ago, date, percent } from "../format.js";
import { html } from "../vendor.js";
/** @import { Finding } from "../replies.js" */

/** The colours of oracles, and of the states of findings, targets, cases and workers. */
const TONES = new Map(
  Object.entries({
    bad: "meaning-changed output-unparsable crash hang reopened parked fail error refused lost",
    warn:
      "rejects-valid comment-lost comment-duplicated comment-reordered verbatim-changed " +
      "settling paused warning",
    good: "fixed complete pass",
    info: "open sweeping working",
  }).flatMap(([tone, words]) => words.split(" ").map((word) => [word, tone])),
);

/** @param {{word: string}} props */
export function Badge({ word }) {
  return html`<span class="badge ${TONES.get(word) ?? ""}">${word}</span>`;
}

/** @param {{finding: Finding}} props */
export function Badges({ finding }) {
  const marks = [
    finding.known && "known",
    finding.novelty === "regression" && "regression",
    finding.fixed_in_part && "fixed in part",
    !finding.shrunk && "unshrunk",
    finding.flaky_rate !== null && `flaky ${percent(finding.flaky_rate)}`,
    ...finding.tags,
  ];
  return html`
    <${Badge} word=${finding.oracle} />
    <${Badge} word=${finding.state} />
    ${marks.map((mark) => mark && html`<span class="badge">${mark}</span>`)}
  `;
}

/** @param {{at: number}} props */
export function Time({ at }) {
  const instant = new Date(1000 * at).toISOString();
  return html`<time datetime=${instant} title=${date(at)}>${ago(at)}</time>`;
}

/** @param {{version: string | null, pin: string | null}} props */
export function Pin({ version, pin }) {
  const short = pin && html`pin <code title=${pin}>${pin.slice(0, 12)}</code>`;
  return html`<span>${version}${version && pin && ", "}${short}</span>`;
}
