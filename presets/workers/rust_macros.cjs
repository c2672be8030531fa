// Reads the arguments of Rust macros, and the bodies of their rules, as code where they parse as
// code. Formatters lay those out, and rewrite them, like any other. The rest counts as tokens.
"use strict";

const { createHash } = require("node:crypto");
const { parseBodies } = require("./rust_compiler.cjs");
const { make, field, write, namesOf } = require("./rust_dump.cjs");
const { normalize, endsWithJumpStatement } = require("./rust_rewrites.cjs");
const { groupOf, print, split } = require("./rust_tokens.cjs");

/** @typedef {import("./rust_dump.cjs").Node} Node */
/** @typedef {import("./rust_tokens.cjs").Token} Token */
/** @typedef {import("./rust_compiler.cjs").Compiler} Compiler */
/**
 * Yields function bodies, is sent the blocks of those that parse, and returns what it made of them.
 * So one run of rustc serves all the macros of a file.
 * @typedef {Generator<string[], Node | undefined, Map<string, Node>>} Reading
 */

const MOST_LEVELS = 16;
const MOST_COMMAS_IN_AN_ARGUMENT = 12;
const MOST_REMEMBERED = 20000;
const METAVARIABLE = "__metavariable_";
/**
 * An argument is an expression, a type, a pattern or items.
 * @type {((code: string) => string)[]}
 */
const ARGUMENT_FORMS = [
  (code) => `(${code},)`,
  (code) => `let _:(${code},);`,
  (code) => `let(${code},);`,
  (code) => `mod a{${code}}`,
];

/**
 * Digests by the tokens that they were made from, as probes share most of their macros.
 * @type {Map<string, string>}
 */
const remembered = new Map();

/** @param {Token[]} tokens */
const verbatim = (tokens) => make(JSON.stringify(print(tokens)));

/**
 * Arguments of several forms. A comma may also lie within one, as in `A<B, C>` or `|a, b| c`.
 * @param {Token[][]} parts @returns {Reading}
 */
function* readMixedArguments(parts) {
  const texts = parts.map(print);
  const choices = parts.map((part, from) => {
    const mayGoOn = part.some(({ text }) => ["<", "<<", "|", "where"].includes(text));
    const most = Math.min(mayGoOn ? MOST_COMMAS_IN_AN_ARGUMENT + 1 : 1, parts.length - from);
    return ARGUMENT_FORMS.flatMap((form) =>
      Array.from({ length: most }, (_, commas) => {
        const end = from + commas + 1;
        return { end, body: form(texts.slice(from, end).join(",")) };
      }),
    );
  });
  const blocks = yield choices.flat().map(({ body }) => body);
  /** By a part's index, a reading of all from there on. @type {(Node[] | undefined)[]} */
  const rests = [];
  rests[parts.length] = [];
  for (let from = parts.length - 1; from >= 0; from--) {
    const choice = choices[from].find(({ end, body }) => rests[end] && blocks.has(body));
    const isKeyword = parts[from].length === 1 && parts[from][0].word;
    const first = choice ? blocks.get(choice.body) : isKeyword && verbatim(parts[from]);
    const rest = rests[choice?.end ?? from + 1];
    if (first && rest) rests[from] = [first, ...rest];
  }
  return rests[0] && make("Mixed", rests[0]);
}

/** @param {string} name @param {Token & {inside: Token[]}} group @returns {Reading} */
function* readCall(name, { text, inside }) {
  if (name === "lazy_static") {
    const items = print(
      inside.map((token, i) =>
        token.text === "ref" && inside[i - 1]?.text === "static" ? { text: "mut" } : token,
      ),
    );
    const isPlain = !inside.some(
      (token, i) => token.text === "static" && inside[i + 1]?.text === "mut",
    );
    return isPlain ? (yield [items]).get(items) : undefined;
  }
  // Only of vec! is it known that the brackets and a last comma mean nothing.
  if (text === "{}" && name !== "vec") return undefined;
  const spelling = name === "vec" ? "" : text + (inside.at(-1)?.text === "," ? "," : "");
  const array = `[${print(inside)}]`;
  const read = (yield [array]).get(array) ?? (yield* readMixedArguments(split(inside)));
  return read && make(spelling, [read]);
}

/** Turns each `$a` into a name. @param {Token[]} tokens @returns {Token[]} */
function withNames(tokens) {
  return tokens.flatMap((token, i) => {
    if (token.inside) return { ...token, inside: withNames(token.inside) };
    if (token.text === "$" && tokens[i + 1]?.word) return [];
    // A name that looks like one of ours is moved out of their way.
    if (token.text.startsWith(METAVARIABLE))
      return { text: `${METAVARIABLE}0${token.text}`, word: true };
    if (!token.word || tokens[i - 1]?.text !== "$") return token;
    return { text: METAVARIABLE + token.text.replace("r#", ""), word: true };
  });
}

/** @param {Token[]} tokens @param {string} separator @returns {Reading} */
function* readRules(tokens, separator) {
  const rules = [];
  for (let i = 0; i < tokens.length; i += 4) {
    const [matcher, arrow, body, end] = tokens.slice(i, i + 4);
    if (!matcher.inside || arrow?.text !== "=>" || !body?.inside) return undefined;
    if (end && end.text !== separator) return undefined;
    rules.push({ matcher: matcher.inside, body: body.inside, code: print(withNames(body.inside)) });
  }
  const blocks = yield rules.map(({ code }) => code);
  return make(
    "Rules",
    rules.flatMap(({ matcher, body, code }) => {
      const block = blocks.get(code);
      // With the `;`, the macro is no longer an expression.
      const read = block && make(endsWithJumpStatement(block) ? ";" : "", [block]);
      return [verbatim(matcher), read ?? verbatim(body)];
    }),
  );
}

/**
 * @typedef {{args: Node, key: string, group: Token, reading: Reading}} Macro
 * @param {Node} node @param {Macro[]} found
 */
function findMacros(node, found) {
  const args = node.children.find(({ name, label }) => name === "DelimArgs" && label);
  if (args) {
    const group = groupOf(args);
    const name = namesOf(field(node, "path")).join("::");
    const separator = field(node, "macro_rules").name === "true" ? ";" : ",";
    const reading =
      node.name === "MacroDef" ? readRules(group.inside, separator) : readCall(name, group);
    found.push({ args, key: `${name}${separator}${print([group])}`, group, reading });
  } else {
    for (const child of node.children) findMacros(child, found);
  }
  return found;
}

/**
 * Runs readings side by side to their ends.
 * @param {Compiler} compiler @param {Reading[]} readings
 */
function finish(compiler, readings) {
  let steps = readings.map((reading) => reading.next());
  while (steps.some((step) => !step.done)) {
    const bodies = new Set(steps.flatMap((step) => (step.done ? [] : step.value)));
    const blocks = parseBodies(compiler, [...bodies]);
    steps = steps.map((step, i) => (step.done ? step : readings[i].next(blocks)));
  }
  return steps.map((step) => (step.done ? step.value : undefined));
}

/** @param {Node} tree @param {string} edition @param {boolean} inMacro */
function digestOf(tree, edition, inMacro) {
  return createHash("sha256")
    .update(write(normalize(tree, { edition, inMacro })))
    .digest("hex");
}

/**
 * Replaces the tokens of each macro in a tree by a digest of their meaning.
 * @param {Compiler} compiler @param {Node} tree
 */
function digestMacros(compiler, tree, level = 0) {
  if (level === 0 && remembered.size > MOST_REMEMBERED) remembered.clear();
  const macros = findMacros(tree, []);
  if (macros.length === 0) return;
  if (level === MOST_LEVELS) throw new RangeError("too many macros within macros");
  for (const macro of macros) {
    macro.key = createHash("sha256")
      .update(`${compiler.edition} ${level} ${macro.key}`)
      .digest("base64");
  }
  const byKey = new Map(macros.map((macro) => [macro.key, macro]));
  const unknown = [...byKey.values()].filter(({ key }) => !remembered.has(key));
  const trees = finish(
    compiler,
    unknown.map(({ reading }) => reading),
  ).map((read, i) => read ?? verbatim([unknown[i].group]));
  digestMacros(compiler, make("", trees), level + 1);
  trees.forEach((read, i) =>
    remembered.set(unknown[i].key, digestOf(read, compiler.edition, true)),
  );
  for (const { args, key } of macros)
    Object.assign(args, make(String(remembered.get(key)), [], args.label));
}

module.exports = { digestMacros, digestOf };
