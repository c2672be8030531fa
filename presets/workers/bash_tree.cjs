// Validates Bash, and answers with a digest of its meaning.
//   bash_tree.cjs [strict]
// With `strict`, it also refuses what is valid only for some values, or for some ways to run it.
//
// bash decides what is valid, and its printer settles quoting, comments and the place of
// redirections. It copies backticks, arithmetic and here-documents as they are written, and keeps
// some line breaks, so its print is parsed again. Text that is not code counts byte for byte.
"use strict";
const crypto = require("node:crypto");
const { HOLE, afterBrackets, respace } = require("./bash_arithmetic.cjs");
const { DECLARES, declaresNoName, isBadParameter, isUnendedList } = require("./bash_errors.cjs");
const { checkExpression, checkStrictly, withOperands } = require("./bash_expression.cjs");
const { children, isCopied, isSubstitution, load, outermost, parse } = require("./bash_nodes.cjs");
const { movedDocument, print } = require("./bash_print.cjs");
const { serve } = require("./protocol.cjs");

/** @typedef {any} Node A node of unbash's tree. */
/** @typedef {import("./bash_print.cjs").Print} Print */
/**
 * @typedef {{source: string, associative: Set<string>, asWritten: boolean, documents: Node[]}}
 * Context
 */

const STRICT = process.argv[2] === "strict";
const QUOTED = new Set(["SingleQuoted", "DoubleQuoted", "AnsiCQuoted", "LocaleString"]);
/** @type {Record<string, string>} */
const SAME_TESTS = { "-a": "-e", "-h": "-L", "=": "==" };
/** @type {Record<string, (text: string) => string[]>} */
const EXPRESSIONS_IN = {
  ArithmeticExpansion: (text) => [text],
  ArithmeticCommand: (text) => [text.slice(2, -2)],
  ArithmeticFor: (text) => text.slice(text.indexOf("((") + 2).split(";"),
  // A subscript may be the key of an array that another file declares.
  Word: (text) => (STRICT || /^\s*[@*]\s*$/.test(text) ? [text] : []),
};
const REMEMBERED_BYTES = 4 << 20;

/**
 * @template T
 * @param {(key: string) => T} compute
 * @returns {(key: string) => T}
 */
function remembered(compute) {
  const results = new Map();
  let size = 0;
  return (key) => {
    if (results.has(key)) return results.get(key);
    if ((size += key.length) > REMEMBERED_BYTES) {
      results.clear();
      size = 0;
    }
    return results.set(key, compute(key)).get(key);
  };
}

// The probes of one seed share their backticks, and each print costs a process.
const printSubstituted = remembered(print);

/**
 * Adds the arrays that are declared associative anywhere below a node, and references to them.
 * @param {Node} node @param {Set<string>} names
 */
function addAssociative(node, names) {
  if (node.type === "Command") {
    /** @type {string[]} */
    const words = [node.name, ...node.args].map((word) => word?.text.replace(/["'\\]/g, ""));
    while (words[0] === "builtin" || words[0] === "command") words.shift();
    const flags = DECLARES.test(words[0]) ? words.filter((word) => word[0] === "-").join("") : "";
    for (const word of flags ? words.slice(1) : []) {
      const [, name, value] = /^(\w+)(?:=(\w+)$|$|[[+=])/.exec(word) ?? [];
      if (name && (flags.includes("A") || (flags.includes("n") && names.has(value))))
        names.add(name);
    }
  }
  for (const child of children(node)) addAssociative(child, names);
}

/**
 * A stretch of the source with a hole for each of some nodes, and then the meanings of those.
 * @param {{pos: number, end: number}} span @param {Node[]} holes @param {Context} context
 * @param {(text: string) => string} normalise
 */
function withHoles(span, holes, context, normalise = (text) => text) {
  let text = "";
  let at = span.pos;
  for (const hole of holes) {
    text += context.source.slice(at, hole.pos) + HOLE;
    at = hole.end;
  }
  text = normalise(text + context.source.slice(at, span.end));
  return `${text.length}:${text}${holes.map((hole) => meaning(hole, context)).join("")}`;
}

/** @param {Node} node */
const holdsCode = (node) =>
  isSubstitution(node) || node.type === "ArithmeticExpansion" || node.type === "ParameterExpansion";

/** @param {Node} node */
const isOpaque = (node) =>
  holdsCode(node) || QUOTED.has(node.type) || node.type === "SimpleExpansion";

/** @param {Node} node @param {Context} context @param {{pos: number, end: number}} span */
function arithmetic(node, context, span = node) {
  const holes = outermost(node, (child) => isOpaque(child) || child.pos >= span.end);
  const inside = holes.filter((hole) => hole.pos < span.end);
  return withHoles(span, inside, context, (text) => {
    const { associative } = context;
    const [judged, check] = STRICT
      ? [withOperands(text, inside), checkStrictly]
      : [text, checkExpression];
    for (const part of EXPRESSIONS_IN[node.type]?.(judged) ?? []) check(part, associative);
    return respace(text, associative);
  });
}

/**
 * To bash, an array that is not declared associative is indexed.
 * @param {string} name @param {Node} index @param {Context} context
 */
function subscript(name, index, context) {
  if (!index) return "";
  const asWritten = context.associative.has(name) || /^(\s*|[@*])$/.test(index.text);
  return `[${asWritten ? meaning(index, context) : arithmetic(index, context)}]`;
}

/**
 * An element of `name=(...)`, which may be `[index]=value`.
 * @param {string} name @param {Node} word @param {Context} context
 */
function element(name, word, context) {
  if (context.associative.has(name) || word.text[0] !== "[") return meaning(word, context);
  return withHoles(word, outermost(word, isOpaque), context, (text) => {
    const end = afterBrackets(text, 0);
    if (!/^\+?=/.test(text.slice(end))) return text;
    return respace(text.slice(0, end), context.associative) + text.slice(end);
  });
}

/**
 * The commands of a substitution. Those that bash has only copied are put to it now.
 * @param {Node} node @param {Context} context
 */
function substituted(node, context) {
  let code;
  if (node.text[0] === "`") {
    code = node.script?.source ?? node.text.slice(1, -1);
  } else if (isCopied(node) || (context.asWritten && node.text[1] === "(")) {
    code = node.text.slice(2, -1);
  } else {
    return node.script && !node.script.errors?.length ? meaning(node.script, context) : node.text;
  }
  return meaningOfPrint(printSubstituted(code), context.associative);
}

/** @param {Node} node @param {Context} context @returns {string} */
function contents(node, context) {
  const all = (/** @type {Node[]} */ nodes) =>
    nodes.map((child) => meaning(child, context)).join("");
  switch (node.type) {
    case "Word":
    case "SimpleExpansion":
    case "SingleQuoted":
    case "DoubleQuoted":
    case "AnsiCQuoted":
    case "LocaleString":
    case "FileDescriptor":
    case "FileDescriptorVariable":
    case "HereDocDelimiter":
    case "Time":
      return withHoles(node, outermost(node, holdsCode), context);
    case "HereDocBody":
      return withHoles(node, outermost(node, holdsCode), { ...context, asWritten: true });
    case "CommandExpansion":
    case "ArithmeticCommandExpansion":
    case "ProcessSubstitution":
      if (isUnendedList(node)) throw new SyntaxError(`bad substitution: ${node.text}`);
      // `${ a; }` and `${| a; }` run in this shell.
      return (node.operator ?? /^\$\{\|?/.exec(node.text)?.[0] ?? "$") + substituted(node, context);
    case "ArithmeticExpansion": {
      const [open, close] = node.text[1] === "[" ? ["$[", "]"] : ["$((", "))"];
      // In a here-document, bash has not looked for the end.
      if (!node.text.endsWith(close)) return node.text;
      return arithmetic(node, context, {
        pos: node.pos + open.length,
        end: node.end - close.length,
      });
    }
    case "ArithmeticCommand":
      return arithmetic(node, context);
    case "ArithmeticFor": {
      const end = context.source.lastIndexOf("))", node.body.pos - 2);
      return arithmetic(node, context, { pos: node.pos, end }) + meaning(node.body, context);
    }
    case "ParameterExpansion": {
      const { parameter, index, operation } = node;
      if (isBadParameter(node, context.source))
        throw new SyntaxError(`bad substitution: ${node.text}`);
      if (!operation && !index) return node.text;
      const head = context.source.slice(node.pos, (index ?? operation).pos);
      const variable = head + subscript(parameter, index, context);
      if (!operation) return variable;
      // Replacing nothing with nothing is the same once as everywhere.
      const isIdle = /^\/\/?\}$/.test(context.source.slice(operation.pos, node.end));
      return variable + (isIdle ? "/" : meaning(operation, context));
    }
    case "Slice":
      return arithmetic(node, context);
    case "Unknown":
      return context.source.slice(node.pos, node.end);
    case "Assignment": {
      const { name, index, append, value } = node;
      const values = value.elements?.map(
        (/** @type {Node} */ word) => `(${element(name, word, context)})`,
      );
      const target = name + subscript(name, index, context);
      return `${target}${append ? "+" : ""}=${values ? `[${values}]` : all([value])}`;
    }
    case "HereString": {
      const document = context.documents[movedDocument(node)];
      return document ? all([node.descriptor, document].filter(Boolean)) : all(children(node));
    }
    case "Command":
      if (STRICT && declaresNoName(node)) throw new SyntaxError("not a valid identifier");
      if (node.name?.text !== "let") return all(children(node));
      // bash takes `let a=(1 + 2)` as one word, as it would an array.
      return children(node)
        .map((word) =>
          /^\w+\+?=\(/.test(word.text) ? `(${arithmetic(word, context)})` : meaning(word, context),
        )
        .join("");
    case "Function":
      // bash looks at the name only when the definition runs.
      if (/["'`$\\]/.test(node.name.text))
        throw new SyntaxError(`not a function's name: ${node.name.text}`);
      return all(children(node));
    case "TestUnary":
    case "TestBinary":
      return (SAME_TESTS[node.operator] ?? node.operator) + all(children(node));
    default: {
      const detail = node.operator ?? node.operators ?? node.kind ?? node.terminator ?? "";
      return `${detail}${node.background ? "&" : ""}${all(children(node))}`;
    }
  }
}

/** @param {Node} node @param {Context} context @returns {string} */
function meaning(node, context) {
  const type = isSubstitution(node) ? "Substitution" : node.type;
  return `(${type} ${contents(node, context)})`;
}

/** @param {Print} printed @param {Set<string>} associative */
function meaningOfPrint({ text, moved }, associative) {
  const script = parse(text);
  // A tree with errors may lack a part of the text.
  if (script.errors?.length) return text;
  if (/-\w*[An]/.test(text)) addAssociative(script, associative);
  const documents = script.commands
    .slice(0, moved)
    .map((/** @type {Node} */ line) => line.command.redirects[0]);
  const rest = { type: "Script", commands: script.commands.slice(moved) };
  return meaning(rest, { source: text, associative, asWritten: false, documents });
}

// Probes that differ in comments or layout mostly have one print.
const digestOf = remembered((printed) => {
  const tree = meaningOfPrint(JSON.parse(printed), new Set(["BASH_ALIASES", "BASH_CMDS"]));
  return crypto.createHash("sha256").update(tree).digest("hex");
});

load().then(() =>
  serve((_, bytes) => {
    try {
      const source = bytes.toString("latin1");
      // A last backslash is dropped from a file, but is a word to `bash -c` and `eval`.
      const asRun = STRICT ? source.replace(/(?<!\\)(\\\\)*\\$/, "$&\\") : source;
      return { status: "ok", text: digestOf(JSON.stringify(print(asRun))) };
    } catch (error) {
      return { status: "error", text: String(error) };
    }
  }),
);
