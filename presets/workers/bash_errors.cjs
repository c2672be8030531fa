// What bash's parser lets pass, and bash then refuses whenever it runs.
"use strict";

/** @typedef {any} Node A node of unbash's tree. */

const DECLARES = /^(declare|typeset|local|readonly|export)$/;

/**
 * Whether `${...}` lacks a parameter, or has what no parameter may be followed by.
 * @param {Node} expansion @param {string} source
 */
function isBadParameter({ text, parameter, index, operation }, source) {
  // bash joins the lines first, and unbash does not.
  if (text.includes("\\\n")) return false;
  if (parameter === "" || (index && (index.text === "" || !/^[A-Za-z_]/.test(parameter))))
    return true;
  if (operation?.type !== "Unknown") return false;
  const next = source[operation.pos];
  // The length of a name takes no operator.
  if (parameter === "#") return /[A-Za-z_]/.test(next);
  // A key may hold the brace at which unbash has ended.
  if (next === "[") return !source.includes("]", operation.pos);
  return parameter !== "!" && /[^-:=?+#%/^,~@*]/.test(next);
}

/** Since 5.3, `${ a; }` runs commands. Its brace is a keyword. @param {Node} substitution */
const isUnendedList = ({ text }) =>
  text.startsWith("${") && !/(^\$\{\|?|[;&\n)}]|\]\]|\b(fi|done|esac))\s*\}$/.test(text);

/** Whether it declares a plain word that is no name, as in `export a+1=`. @param {Node} command */
const declaresNoName = ({ name, args }) =>
  DECLARES.test(name?.text) &&
  args.some((/** @type {Node} */ { text }) => {
    const [, target] = /^(?![-+])([^=$`'"\\{[*?~(]*?)\+?=/.exec(text) ?? [];
    return target !== undefined && !/^[A-Za-z_]\w*$/.test(target);
  });

module.exports = { DECLARES, declaresNoName, isBadParameter, isUnendedList };
