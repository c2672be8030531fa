// How the Overview and the Conformance page word a suite's verdict.
import { count } from "../format.js";
/** @import { SuiteStatus } from "../replies.js" */

const VERDICTS = {
  pass: { tone: "warn", verdict: "passed" },
  fail: { tone: "bad", verdict: "fails" },
  error: { tone: "bad", verdict: "could not run" },
  "not-run": { tone: "warn", verdict: "has not run" },
  "no-target": { tone: "bad", verdict: "has no target" },
};

/**
 * Null if it passes on the present build and files.
 * @param {SuiteStatus} suite
 */
export function suiteTrouble({ state, failed, stale, reason }) {
  if (state === "pass" && !stale) return null;
  const { tone, verdict } = VERDICTS[state];
  const details = [
    state === "fail" && (failed > 0 ? count(failed, "failing case") : "a gate failed"),
    stale ? `this verdict is stale, as ${reason}` : reason,
  ];
  return { tone, verdict, detail: details.filter(Boolean).join("; ") };
}
