// The texts of a replay. One that equals another is named, and not drawn again.
import { Code, Plain, SideBySide, UnifiedDiff } from "../code/views.js";
import { Definition } from "../parts/terms.js";
import { html } from "../vendor.js";
/** @import { Finding, Replay } from "../replies.js" */

/** @typedef {[name: string, text: string | null | undefined]} Named */

/**
 * @param {Named[]} drawn What the page has already.
 * @param {Named[]} texts
 * @param {(name: string, text: string) => unknown} draw
 */
function drawDistinct(drawn, texts, draw) {
  const all = [...drawn, ...texts];
  return texts.map((one) => {
    const [name, text] = one;
    if (text === null || text === undefined) return null;
    const first = all.find((other) => other[1] === text) ?? one;
    if (first === one) return draw(name, text);
    if (drawn.some((other) => other[0] === name && other[1] === text)) return null;
    return html`<p class="muted">The ${name} is the same as the ${first[0]}.</p>`;
  });
}

/** @param {{replay: Replay, finding: Finding}} props */
export function Outputs({ replay, finding }) {
  const { contrast, language, input, twin, diff, stderr, dumps } = replay;
  const differs = replay.presence !== "gone" && contrast && contrast.before !== contrast.after;
  /** @type {Named[]} */
  const pair = differs
    ? [[contrast.before_name, contrast.before], [contrast.after_name, contrast.after]]
    : [];
  /** @type {Named[]} */
  const inputs = [
    ["input", input === finding.minimal ? null : input],
    ["twin", twin === finding.twin ? null : twin],
  ];
  /** @type {Named[]} */
  const outputs = [
    ["first pass", replay.output],
    ["second pass", replay.second_output],
    ["twin's output", replay.twin_output],
    ["unchecked output", replay.unchecked_output],
  ];
  /** @type {(name: string, text: string) => unknown} */
  const code = (name, text) =>
    html`<${Code} name=${name} caption text=${text} language=${language} />`;
  /** @type {(name: string, text: string) => unknown} */
  const plain = (name, text) => html`<${Plain} name=${name} text=${text} />`;
  return html`
    ${drawDistinct(pair, inputs, code)}
    ${twin !== null && finding.twin === null && html`<${Definition} word="twin" />`}
    ${differs && html`<${SideBySide} contrast=${contrast} language=${language} />`}
    ${differs && diff && html`<${UnifiedDiff} diff=${diff} />`}
    ${drawDistinct([...pair, ["input", input], ["twin", twin]], outputs, code)}
    ${stderr && plain("Standard error", stderr)}
    ${drawDistinct([], [["input's dump", dumps[0]], ["output's dump", dumps[1]]], plain)}
  `;
}
