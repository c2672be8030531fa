// What a replay has shown, and what to do if it has shown nothing.
import { Pin } from "../parts/marks.js";
import { html } from "../vendor.js";
/** @import { Finding, Replay } from "../replies.js" */

const HEADINGS = {
  present: { tone: "bad", heading: "Reproduces" },
  gone: { tone: "good", heading: "Does not reproduce" },
  unknown: { tone: "warn", heading: "Could not tell" },
};

/** @param {{cause: string, target: string}} props */
export function CouldNotRun({ cause, target }) {
  return html`
    <div class="notice warn stack" role="alert">
      <p><b>Could not run</b> ${target}: ${cause}</p>
      <p>
        This says nothing about the bug, and the finding stays as it is.${" "}
        If the formatter is missing, install it or name it as <code>exe</code> in the config.${" "}
        <code>fuzzctl doctor</code> checks that it runs. Then replay again.
      </p>
    </div>
  `;
}

/** @param {Replay} replay */
function whyUnknown({ skipped, violations }) {
  const stays = "The bug may still be there, so the finding stays as it is.";
  if (violations.length > 0)
    return `The input fails in another way, which hides the answer. ${stays} Mend that failure, and replay again.`;
  if (skipped)
    return `The input could not be judged, as ${skipped}. ${stays} Run the command below to see what the formatter says.`;
  return `This input passes, but not all other hits could be shown to. ${stays} To try them without a time limit, run fuzzctl recheck.`;
}

/**
 * @param {object} props
 * @param {Replay} props.replay
 * @param {Finding} props.finding
 * @param {"glance" | "stored" | "pinned"} props.how Unasked, by "Replay now", or on a chosen build.
 */
export function Verdict({ replay, finding, how }) {
  const { presence, violations, version, pin } = replay;
  const { tone, heading } = HEADINGS[presence];
  const others = presence === "present" ? [] : violations;
  const isOther = replay.input !== finding.minimal;
  const isUntried = presence === "gone" && how === "glance" && finding.state !== "fixed";
  const remarks = [
    ...others.map(({ oracle, summary }) => `It breaks ${oracle}: ${summary}`),
    presence === "unknown" && whyUnknown(replay),
    isOther &&
      (presence === "present"
        ? "The input below is not the one above, but another of this bug's that still fails."
        : "The input below is not the one above, but another of this bug's."),
    isUntried &&
      "Only the shrunk input and its original were tried. Replay now tries every hit, and stores the result.",
    presence === "gone" && how === "stored" && "All of its stored hits pass.",
    replay.kept_copy &&
      how !== "pinned" &&
      "The formatter is not installed, so this is the kept copy of its last swept build. Install it to see whether a fix works.",
  ];
  return html`
    <div class="notice stack ${presence === "gone" && others.length > 0 ? "warn" : tone}">
      <p><b>${heading}</b> on <${Pin} version=${version} pin=${pin} /></p>
      ${remarks.map((remark) => remark && html`<p>${remark}</p>`)}
    </div>
  `;
}
