// fuzzd's own words, explained where they stand and at the foot of each page.
import { html } from "../vendor.js";
import { WORDS } from "../words.js";

/** @param {{word: string, text?: string}} props */
export function Term({ word, text = word }) {
  return html`<span class="term" title=${WORDS.get(word)}>${text}</span>`;
}

/** A word's meaning as a line of the page. @param {{word: string}} props */
export function Definition({ word }) {
  return html`<p class="facts">${word[0].toUpperCase() + word.slice(1)}: ${WORDS.get(word)}</p>`;
}

/**
 * A heading that is one of the words, or its plural.
 * @param {string} text
 */
export function explained(text) {
  const lower = text.toLowerCase();
  const word = [lower, lower.replace(/s$/, "")].find((one) => WORDS.has(one));
  return word ? html`<${Term} word=${word} text=${text} />` : text;
}

/** For keyboards and touch screens, which show no tooltips. */
export function Glossary() {
  return html`
    <details class="glossary">
      <summary>What the words mean</summary>
      <dl class="details">
        ${[...WORDS].map(([word, meaning]) => html`<dt>${word}</dt><dd>${meaning}</dd>`)}
      </dl>
    </details>
  `;
}
