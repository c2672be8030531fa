// Whatever keeps "nothing new" from meaning that all is well.
import { withQuery } from "../api.js";
import { count } from "../format.js";
import { suiteTrouble } from "../parts/suites.js";
import { html } from "../vendor.js";
/** @import { Status, SuiteStatus, Target } from "../replies.js" */
/** @typedef {{tone: string, subject: unknown, detail: string}} Alert */

/** @type {Record<string, string | undefined>} */
const HALTS = { parked: "bad", paused: "bad", stopped: "warn" };

/**
 * @param {Target} target
 * @returns {Alert[]}
 */
function alertsOfTarget({ target, health, set_aside }) {
  const alerts = [];
  const tone = health && HALTS[health.state];
  if (tone) alerts.push({ tone, subject: `${target} is ${health.state}`, detail: health.reason });
  if (set_aside.length > 0) {
    alerts.push({
      tone: "warn",
      subject: `${target} has ${count(set_aside.length, "chunk")} set aside`,
      detail: "its sweep cannot complete; they are listed below",
    });
  }
  return alerts;
}

/**
 * @param {SuiteStatus} status
 * @returns {Alert[]}
 */
function alertsOfSuite(status) {
  const trouble = suiteTrouble(status);
  if (!trouble) return [];
  const { suite, target } = status;
  const link = html`<a href=${withQuery("#/conformance", { suite })}>The suite ${suite}</a>`;
  const where = target !== null && status.state !== "no-target" && ` on ${target}`;
  return [{ ...trouble, subject: html`${link} ${trouble.verdict}${where}` }];
}

/** @param {{status: Status}} props */
export function Alerts({ status: { config_error, targets, suites } }) {
  const alerts = [...targets.flatMap(alertsOfTarget), ...suites.flatMap(alertsOfSuite)];
  if (config_error) {
    const subject = "The config did not load, so the old one is still in force";
    alerts.unshift({ tone: "bad", subject, detail: config_error });
  }
  if (alerts.length === 0) return null;
  /** @param {Alert} alert */
  const draw = ({ tone, subject, detail }) =>
    html`<li class="notice ${tone}"><strong>${subject}</strong>${detail && `: ${detail}`}</li>`;
  const worstFirst = ["bad", "warn"].flatMap((tone) => alerts.filter((one) => one.tone === tone));
  return html`
    <div role="alert">
      <ul class="stack alerts" aria-label="Needs attention">${worstFirst.map(draw)}</ul>
    </div>
  `;
}
