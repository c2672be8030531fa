// Parses Lua 5.1 to 5.4 and LuaJIT with luaparse, and adds what that lacks: the syntax of 5.4,
// a few of the compilers' refusals, and where parentheses stand.
"use strict";
const luaparse = require("luaparse");

/** @typedef {any} Node A node or a token of luaparse. */

const OPTIONS = { comments: false, ranges: true, encodingMode: "pseudo-latin1" };
const GAP = /(?:[ \t-\r]+|--\[(=*)\[[^]*?\]\1\]|--[^\n\r]*)*/y;

/** The index of the next token. @param {string} text @param {number} at */
function skipGap(text, at) {
  GAP.lastIndex = at;
  GAP.test(text);
  return GAP.lastIndex;
}

/**
 * How many `)` follow each other from an index on, up to another.
 * @param {string} text @param {number} at @param {number} end
 */
function closers(text, at, end) {
  let count = 0;
  for (at = skipGap(text, at); at < end && text[at] === ")"; at = skipGap(text, at + 1)) count++;
  return count;
}

/**
 * Turns 5.4 into 5.3 of the same length.
 * @param {string} source
 * @returns {{text: string, attributes: Map<number, string>}} By where the variable's name starts.
 */
function asLua53(source) {
  let text = source.replace(/\\u\{0*[1-7]?[\da-fA-F]{6,7}\}/g, (escape) =>
    escape.replace(/[\da-fA-F]/g, "0"),
  );
  const attributes = new Map();
  if (!/[<\]\n\r][ \t-\r]*(const|close)\b/.test(text)) return { text, attributes };
  const lexer = luaparse.parse(text, { ...OPTIONS, luaVersion: "5.3", wait: true });
  const { EOF, Identifier, StringLiteral } = luaparse.tokenTypes;
  /** @type {Node[]} */
  const tokens = [];
  for (let token; (token = lexer.lex()).type !== EOF;) tokens.push(token);
  const word = (/** @type {number} */ at) =>
    tokens[at]?.type === StringLiteral ? "" : tokens[at]?.value;
  for (let at = 0; at < tokens.length; at++) {
    if (word(at) !== "local") continue;
    do {
      const name = tokens[++at];
      if (name?.type !== Identifier) break;
      if (word(at + 1) === "<" && /^(const|close)$/.test(word(at + 2)) && word(at + 3) === ">") {
        attributes.set(name.range[0], word(at + 2));
        const [start, end] = [name.range[1], tokens[(at += 3)].range[1]];
        text = text.slice(0, start).padEnd(end) + text.slice(end);
      }
    } while (word(at + 1) === "," && ++at);
  }
  return { text, attributes };
}

/**
 * Gives variables their attributes, and refuses assignments to them.
 * @param {Map<number, string>} attributes
 */
function attributeHooks(attributes) {
  /**
   * Whether each variable is constant, the innermost scope first.
   * @type {Map<string, boolean>[]}
   */
  const scopes = [];
  /** @param {Node} target */
  const assign = ({ name }) => {
    if (scopes.find((scope) => scope.has(name))?.get(name)) {
      throw new SyntaxError(`attempt to assign to const variable '${name}'`);
    }
  };
  return {
    scope: true,
    onCreateScope: () => scopes.unshift(new Map()),
    onDestroyScope: () => scopes.shift(),
    onLocalDeclaration: (/** @type {string} */ name) => scopes[0].set(name, false),
    onCreateNode(/** @type {Node} */ node) {
      if (node.type === "AssignmentStatement") node.variables.forEach(assign);
      if (node.type === "FunctionDeclaration" && node.identifier && !node.isLocal)
        assign(node.identifier);
      if (node.type !== "LocalStatement") return;
      let closing = 0;
      for (const variable of node.variables) {
        variable.attribute = attributes.get(variable.range[0]);
        scopes[0].set(variable.name, Boolean(variable.attribute));
        if (variable.attribute === "close" && ++closing > 1) {
          throw new SyntaxError("multiple to-be-closed variables in local list");
        }
      }
    },
  };
}

/**
 * Wraps the last of a list in a ParenthesizedExpression, if it is written so.
 * @param {Node[]} list
 * @param {string} text
 * @param {number} end
 * @param {number} own The list's own `)`.
 */
function keepLastParentheses(list, text, end, own = 0) {
  const last = list.at(-1);
  const expression = last?.type === "TableValue" ? last.value : last;
  if (!expression || closers(text, expression.range[1], end) <= own) return;
  const wrapped = { type: "ParenthesizedExpression", expression };
  if (expression === last) list[list.length - 1] = wrapped;
  else last.value = wrapped;
}

/** luaparse takes `f(, a)` and `return , a`. @param {string} text @param {number} at */
function refuseComma(text, at) {
  if (text[skipGap(text, at)] === ",") throw new SyntaxError("unexpected symbol near ','");
}

/** @param {string} text @param {number} before Where the callee ends. @param {string} dialect */
function checkCall(text, before, dialect) {
  let open;
  while (text[(open = skipGap(text, before))] === ")") before = open + 1;
  refuseComma(text, open + 1);
  if ((dialect === "5.1" || dialect === "LuaJIT") && /[\n\r]/.test(text.slice(before, open))) {
    throw new SyntaxError("ambiguous syntax (function call x new statement)");
  }
}

/** @param {Node} node @param {string} text @param {string} source @param {string} dialect */
function complete(node, text, source, dialect) {
  const [start, end] = node.range;
  switch (node.type) {
    case "StringLiteral":
      node.raw = source.slice(start, end);
      break;
    case "NumericLiteral":
      node.raw = source.slice(start, end);
      if (
        (/^5\.[23]/.test(dialect) ? /[\da-f.]/i : /[\w.]/).test(text.charAt(end)) ||
        (dialect === "5.1" && /x.*[-+.]/i.test(node.raw))
      ) {
        throw new SyntaxError(`malformed number near '${text.slice(start, end + 1)}'`);
      }
      break;
    case "CallExpression":
      checkCall(text, node.base.range[1], dialect);
      keepLastParentheses(node.arguments, text, end, 1);
      break;
    case "TableConstructorExpression":
      if (node.fields.at(-1)?.type === "TableValue") keepLastParentheses(node.fields, text, end);
      break;
    case "ReturnStatement":
      refuseComma(text, start + "return".length);
      keepLastParentheses(node.arguments, text, end);
      break;
    case "LocalStatement":
    case "AssignmentStatement":
    case "ForGenericStatement":
      keepLastParentheses(node.init ?? node.iterators, text, end);
  }
}

/** @param {string} source One character for each byte. @param {string} dialect @returns {Node} */
exports.parseLua = (source, dialect) => {
  // luaparse wants a digit after `0x`. Literals are read from the original.
  const plain = dialect === "5.1" ? source : source.replace(/\b(0x)\.([\da-f])/gi, "$1$2.");
  const { text, attributes } =
    dialect === "5.4" ? asLua53(plain) : { text: plain, attributes: new Map() };
  const hooks = attributes.size > 0 ? attributeHooks(attributes) : undefined;
  /** A node's range is final only when the parse ends. @type {Set<Node>} */
  const nodes = new Set();
  const chunk = luaparse.parse(text, {
    ...OPTIONS,
    ...hooks,
    luaVersion: dialect === "5.4" ? "5.3" : dialect,
    onCreateNode(/** @type {Node} */ node) {
      hooks?.onCreateNode(node);
      nodes.add(node);
    },
  });
  for (const node of nodes) complete(node, text, source, dialect);
  return chunk.body;
};
