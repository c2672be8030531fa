// What the HTML in a template means. It is read as written, since template libraries see the case of
// names and close `<a />`, which a browser's parser does not.
"use strict";
const { Parser } = require("htmlparser2");
const { angularAttribute, angularText } = require("./angular_meaning.cjs");
const { HOLE, embeddedMeaning } = require("./embedded.cjs");

/** @typedef {{name: string, attributes: unknown[], type: string, children: Child[]}} Element */
/** @typedef {Element | string} Child */

/** @param {string} names */
const words = (names) => new Set(names.split(/\s+/));

// Whitespace shows neither around these, nor at their inner edges.
const BLOCKS =
  words(`!doctype address area article aside base basefont blockquote body caption center col
  colgroup datalist dd details dialog dir div dl dt fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6
  head header hgroup hr html legend li link listing main menu meta nav noembed noframes ol optgroup option p
  param plaintext pre rp script search section source style summary table tbody td tfoot th thead title tr
  track ul xmp`);
const INLINE_BLOCKS = words("audio button marquee meter object progress select svg video");
// Within these, a drawing shows text.
const TEXTS = words("foreignObject text");
const PREFORMATTED = words("listing plaintext pre textarea xmp");
const SPACES = /[ \t\n\f\r]+/g;
// One of a srcset. A comma ends its descriptors, but may stand within its address.
const IMAGE = /[^\s,]\S*?(?:(?=,+(?:\s|$))|(?!\S)[^,]*)/g;

/**
 * Upper case throughout is HTML's old style. Mixed case belongs to SVG or a library.
 * @param {string} name
 */
const folded = (name) => (/^[A-Z][A-Z\d-]*$/.test(name) ? name.toLowerCase() : name);

class AnyCaseParser extends Parser {
  /** @param {string} name */
  isVoidElement(name) {
    return super.isVoidElement(folded(name));
  }
}

/** @param {string} text */
const wordsOf = (text) => text.split(SPACES).filter((word) => word !== "");

/** @param {string} name @param {string} value @returns {unknown} */
function attributeMeaning(name, value) {
  if (name === "class") return wordsOf(value);
  if (name === "style") return embeddedMeaning("css", value);
  if (name === "srcset") return (value.match(IMAGE) ?? []).map(wordsOf);
  if (name === "sizes") return value.split(",").map(wordsOf);
  if (name === "allow")
    return value
      .split(";")
      .map(wordsOf)
      .filter((policy) => policy.length > 0);
  return /^on[a-z]+$/.test(name) ? embeddedMeaning("javascript", value) : undefined;
}

/** @param {string} text @param {boolean} angular @returns {Element} */
function parse(text, angular) {
  /** @type {Element[]} */
  const open = [{ name: "", attributes: [], type: "", children: [] }];
  const current = () => open[open.length - 1];
  /** @param {string} name @param {unknown[]} attributes */
  const add = (name, attributes) => {
    const element = { name, attributes, type: "", children: [] };
    current().children.push(element);
    return element;
  };
  const handler = {
    onopentagname: (/** @type {string} */ name) => open.push(add(folded(name), [])),
    onclosetag: () => open.pop(),
    onattribute(/** @type {string} */ written, /** @type {string} */ value) {
      const name = folded(written);
      const meaning =
        (angular ? angularAttribute(name, value) : undefined) ?? attributeMeaning(name, value);
      current().attributes.push([name, meaning ?? value]);
      if (name === "type" || name === "lang") current().type = value;
    },
    ontext(/** @type {string} */ piece) {
      const { children } = current();
      children.push(typeof children.at(-1) === "string" ? children.pop() + piece : piece);
    },
    oncomment: (/** @type {string} */ comment) => add("!--", [comment.replace(SPACES, "")]),
    onprocessinginstruction: (/** @type {string} */ name, /** @type {string} */ data) =>
      add(name.toLowerCase(), wordsOf(data.replace(/^!doctype\s+html/i, ""))),
  };
  const options = {
    lowerCaseTags: false,
    lowerCaseAttributeNames: false,
    recognizeSelfClosing: true,
  };
  // A tag's name starts with a letter, and `<//>` closes a tag that is an expression.
  const named = text.replaceAll(new RegExp(`<(/?)${HOLE}|<(/)/`, "g"), `<$1$2x${HOLE}`);
  new AnyCaseParser(handler, options).end(named);
  return open[0];
}

/** @param {Element} element @returns {string} */
function languageIn({ name, type }) {
  if (name === "style") return "css";
  if (/json$|importmap$|^speculationrules$/.test(type)) return "json";
  if (/^tsx?$|typescript$/.test(type)) return "typescript";
  if (/^text\/(html|markdown)$/.test(type)) return type.slice("text/".length);
  return /^(|module|jsx|text\/(babel|jsx)|\w+\/javascript)$/.test(type) ? "javascript" : "";
}

/**
 * @param {Element} element
 * @param {{angular: boolean, preformatted?: boolean, drawing?: boolean}} outer
 * @returns {unknown[]}
 */
function content(element, outer) {
  const { angular } = outer;
  const { name, children } = element;
  if (name === "script" || name === "style") {
    const code = children.join("");
    return [embeddedMeaning(languageIn(element), code) ?? code.trim().split(/\s*\n\s*/)];
  }
  const preformatted = outer.preformatted || PREFORMATTED.has(name);
  const drawing = name === "svg" || (outer.drawing && !TEXTS.has(name));
  const blank = children.every((child) => typeof child === "string" && child.trim() === "");
  const hidesEdges =
    name === "" ? angular || blank : BLOCKS.has(name) || INLINE_BLOCKS.has(name) || TEXTS.has(name);
  /** @param {Child | undefined} neighbour */
  const hidesSpace = (neighbour) =>
    drawing || (typeof neighbour === "object" ? BLOCKS.has(neighbour.name) : hidesEdges);
  return children.flatMap((child, index) => {
    if (typeof child !== "string") {
      return [[child.name, child.attributes, content(child, { angular, preformatted, drawing })]];
    }
    let text = child;
    if (preformatted) {
      if (index === 0 && PREFORMATTED.has(name)) text = text.replace(/^\n/, "");
    } else {
      if (hidesSpace(children[index - 1])) text = text.replace(/^[ \t\n\f\r]+/, "");
      if (hidesSpace(children[index + 1])) text = text.replace(/[ \t\n\f\r]+$/, "");
    }
    const shown = (/** @type {string} */ piece) =>
      preformatted ? piece : piece.replace(SPACES, " ");
    return (angular ? angularText(text, shown) : [shown(text)]).filter((piece) => piece !== "");
  });
}

/** @param {string} text @param {boolean} angular @returns {unknown} */
exports.htmlMeaning = (text, angular) => content(parse(text, angular), { angular });
