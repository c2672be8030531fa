// Short inline facts: badges, times and pins.
import { ago, date, percent, shortPin } from "../format.js";
import { html } from "../vendor.js";
import { WORDS } from "../words.js";
import { Term } from "./terms.js";
/** @import { Finding } from "../replies.js" */

/** The colours of oracles, and of the states of findings, targets, cases and workers. */
const TONES = new Map(
  Object.entries({
    bad:
      "meaning-changed output-unparsable crash hang reopened regression parked fail error " +
      "no-target refused lost",
    warn:
      "rejects-valid comment-lost comment-duplicated comment-reordered verbatim-changed " +
      "settling paused warning stale not-run",
    good: "fixed complete pass",
    info: "open new sweeping working",
  }).flatMap(([tone, words]) => words.split(" ").map((word) => [word, tone])),
);

/** @param {{word: string, text?: string}} props */
export function Badge({ word, text = word }) {
  return html`<span class="badge ${TONES.get(word) ?? ""}" title=${WORDS.get(word)}>${text}</span>`;
}

/** @param {{finding: Finding}} props */
export function Badges({ finding }) {
  const { novelty, flaky_rate } = finding;
  const words = [
    finding.oracle,
    finding.merged_into ? "merged" : finding.state,
    finding.new && "new",
    finding.known && "known",
    novelty === "old" ? "old bug" : novelty,
    finding.fixed_in_part && "fixed in part",
    !finding.shrunk && "unshrunk",
  ];
  return html`
    ${words.map((word) => word && html`<${Badge} word=${word} />`)}
    ${flaky_rate !== null && html`<${Badge} word="flaky" text="flaky ${percent(flaky_rate)}" />`}
    ${finding.tags.map((tag) => html`<span class="badge">${tag}</span>`)}
  `;
}

/** @param {{at: number}} props */
export function Time({ at }) {
  const instant = new Date(1000 * at).toISOString();
  return html`<time datetime=${instant} title=${date(at)}>${ago(at)}</time>`;
}

/** @param {{version: string | null, pin: string | null}} props */
export function Pin({ version, pin }) {
  const short = pin && html`<${Term} word="pin" /> <code title=${pin}>${shortPin(pin)}</code>`;
  return html`<span>${version}${version && pin && ", "}${short}</span>`;
}
