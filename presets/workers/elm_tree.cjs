// Validates an Elm module, and answers with a digest of its meaning.
//
// No library does this. The compiler needs a project and prints no tree, and `elm-format --json`
// crashes on valid code. Unlike the compiler, this takes a module without declarations and an
// annotation without its definition, so that a part of a module can be judged.
"use strict";
const crypto = require("node:crypto");
const { NOT_OPERATORS, Parser, many, node } = require("./elm_parse.cjs");
const { serve } = require("./protocol.cjs");

/** @typedef {{qualifiers: Set<string>, exposed: string[]}} Import */

/** @param {Parser} parser */
function operatorName(parser) {
  const name = parser.touches ? parser.need("operator") : parser.fail("an operator");
  if (!parser.touches || NOT_OPERATORS.has(name)) parser.fail("an operator and `)`");
  parser.expect(")");
  return `(${name})`;
}

/** What follows `exposing`. @param {Parser} parser */
function exposing(parser) {
  const everything = () => parser.accept("..") && (parser.expect(")"), true);
  parser.expect("(");
  if (everything()) return [".."];
  return parser.separated(() => {
    if (parser.accept("(")) return operatorName(parser);
    const type = parser.take("upper");
    if (!type || !parser.accept("(")) return type ?? parser.need("lower");
    return everything() ? `${type}(..)` : parser.fail("`..`");
  }, ")");
}

/** The names in order, without those that another includes. @param {string[]} names */
function exposedSet(names) {
  const set = new Set(names);
  return set.has("..") ? [".."] : [...set].filter((name) => !set.has(`${name}(..)`)).sort();
}

/**
 * @param {Parser} parser
 * @returns {{name: string, ports: boolean, exposed: string[]} | undefined}
 */
function header(parser) {
  const before = { ...parser };
  const ports = parser.accept("port");
  const effect = !ports && parser.accept("effect");
  if (!parser.accept("module")) {
    Object.assign(parser, before);
    return undefined;
  }
  let name = parser.need("qualified");
  if (effect) {
    parser.expect("where");
    parser.expect("{");
    const roles = new Set(["command", "subscription"]);
    const manager = () => {
      const role = parser.need("lower");
      if (!roles.delete(role)) parser.fail("`command` or `subscription`, each at most once");
      parser.expect("=");
      return `${role} ${parser.need("upper")}`;
    };
    name = node(name, parser.separated(manager, "}").sort());
  }
  parser.expect("exposing");
  return { name, ports, exposed: exposing(parser) };
}

/** The imports of one module are merged. @param {Parser} parser */
function imports(parser) {
  /** @type {Map<string, Import>} */
  const all = new Map();
  while (parser.aligned() && parser.accept("import")) {
    const name = parser.need("qualified");
    const merged = all.get(name) ?? { qualifiers: new Set(), exposed: [] };
    merged.qualifiers.add(parser.accept("as") ? parser.need("upper") : name);
    if (parser.accept("exposing")) merged.exposed.push(...exposing(parser));
    all.set(name, merged);
  }
  return all;
}

/**
 * A module's own name counts only if the code uses it: `import A` adds nothing else to `import A as
 * B`.
 * @param {string} name
 * @param {Import} merged
 * @param {Set<string>} used
 */
function importTree(name, { qualifiers, exposed }, used) {
  const names = [...qualifiers].filter((qualifier) => qualifier !== name || used.has(name));
  return node("import", [name, node("as", names.sort()), ...exposedSet(exposed)]);
}

/**
 * @param {Parser} parser
 * @returns {{name: string, tree: string}} With the name that exposes all of it.
 */
function declaration(parser) {
  if (parser.accept("type")) {
    const alias = parser.accept("alias");
    const name = parser.need("upper");
    const head = node(
      name,
      many(() => parser.take("lower")),
    );
    parser.expect("=");
    if (alias) return { name, tree: node("alias", [head, parser.type()]) };
    const variants = [];
    do
      variants.push(
        node(
          parser.need("upper"),
          many(() => parser.typeTerm()),
        ),
      );
    while (parser.accept("|"));
    return { name: `${name}(..)`, tree: node("type", [head, ...variants]) };
  }
  if (parser.accept("port")) {
    const name = parser.need("lower");
    parser.expect(":");
    return { name, tree: node("port", [name, parser.type()]) };
  }
  const before = { ...parser };
  if (parser.accept("infix")) {
    const side = ["left", "right", "non"].find((word) => parser.accept(word));
    const precedence = side && parser.take("number");
    if (side && precedence && parser.accept("(") && parser.peek("operator")) {
      const name = operatorName(parser);
      parser.expect("=");
      return { name, tree: node("infix", [side, precedence, name, parser.need("lower")]) };
    }
    Object.assign(parser, before);
  }
  return parser.definition() ?? parser.fail("a declaration");
}

/** @param {string} text */
function meaning(text) {
  const parser = new Parser(text);
  const head = parser.aligned() ? header(parser) : undefined;
  if (head && parser.aligned()) parser.documentation();
  const imported = imports(parser);
  if (parser.atEnd && (parser.column > 0 || (!head && imported.size === 0)))
    parser.fail("a declaration at the start of a line");
  const declarations = [];
  while (!parser.atEnd) {
    if (parser.aligned()) parser.documentation();
    if (!parser.aligned()) parser.fail("a declaration at the start of a line");
    declarations.push(declaration(parser));
  }
  const trees = declarations.map(({ tree }) => tree);
  if (head && !head.ports && trees.some((tree) => tree.startsWith("(port ")))
    parser.fail("`port module`");
  // Without a header, a module is Main and exposes all that it declares.
  const declared = declarations.map(({ name }) => name).filter(Boolean);
  // Other names may repeat, as they do where many small programs share a file.
  const names = new Set(declared);
  if (declared.some((name) => names.has(`${name}(..)`)))
    parser.fail("different names for a type and an alias");
  const exposed = !head || head.exposed[0] === ".." ? declared : head.exposed;
  return [
    node("module", [head?.name ?? "Main", ...exposedSet(exposed)]),
    ...[...imported].map(([name, merged]) => importTree(name, merged, parser.qualifiers)).sort(),
    ...trees,
  ].join("\n");
}

const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

serve((_, bytes) => {
  try {
    return {
      status: "ok",
      text: crypto
        .createHash("sha256")
        .update(meaning(utf8.decode(bytes)))
        .digest("hex"),
    };
  } catch (error) {
    return { status: "error", text: String(error) };
  }
});
