// Parses Elm 0.19's types, patterns and expressions into text that is equal for equal trees.
// Parentheses leave no trace but the tree's shape.
"use strict";
const { Scanner, decode } = require("./elm_scanner.cjs");

const NOT_OPERATORS = new Set([".", "|", "->", "=", ":"]);

/** @param {string} kind @param {string[]} parts */
const node = (kind, parts) => `(${kind} ${parts.join(" ")})`;

/** One item in parentheses is that item. @param {string[]} items */
const tuple = (items) => (items.length === 1 ? items[0] : node("tuple", items));

/** @template T @param {() => T | undefined} item */
function many(item) {
  const items = [];
  for (let next; (next = item());) items.push(next);
  return items;
}

class Parser extends Scanner {
  /** The module names and aliases that the code uses. @type {Set<string>} */
  qualifiers = new Set();

  /** @param {"qualified" | "variable"} kind */
  reference(kind) {
    const name = this.take(kind);
    if (name?.includes(".")) this.qualifiers.add(name.slice(0, name.lastIndexOf(".")));
    return name;
  }

  literal() {
    const number = this.take("number");
    if (number)
      return /^(0x.*|\d+)$/.test(number) ? `${BigInt(number)}` : `float:${Number(number)}`;
    const text = this.take("string") ?? this.take("character");
    return text && text[0] + JSON.stringify(decode(text));
  }

  /** What follows `{`. @param {string} sign @param {() => string} value */
  record(sign, value) {
    if (this.accept("}")) return "{}";
    const first = this.need("lower");
    const base = this.accept("|") ? first : "";
    let name = base ? undefined : first;
    const field = () => {
      const key = name ?? this.need("lower");
      name = undefined;
      this.expect(sign);
      return `${key} ${value()}`;
    };
    return node(`record:${base}`, this.separated(field, "}"));
  }

  /** @returns {string | undefined} */
  typeTerm() {
    if (this.accept("()")) return "()";
    if (this.accept("(")) return tuple(this.separated(() => this.type(), ")"));
    if (this.accept("{")) return this.record(":", () => this.type());
    return this.reference("qualified") ?? this.take("lower");
  }

  /** @returns {string} */
  type() {
    const name = this.reference("qualified");
    const terms = name ? many(() => this.typeTerm()) : [];
    const left =
      name && terms.length > 0
        ? node(name, terms)
        : (name ?? this.typeTerm() ?? this.fail("a type"));
    return this.accept("->") ? node("->", [left, this.type()]) : left;
  }

  /** @returns {string | undefined} */
  patternTerm() {
    if (this.accept("("))
      return this.accept(")") ? "()" : tuple(this.separated(() => this.pattern(), ")"));
    if (this.accept("["))
      return node("list", this.accept("]") ? [] : this.separated(() => this.pattern(), "]"));
    if (this.accept("{"))
      return node("fields", this.accept("}") ? [] : this.separated(() => this.need("lower"), "}"));
    const term =
      this.take("wildcard") ?? this.take("lower") ?? this.reference("qualified") ?? this.literal();
    return term?.startsWith("float:") ? this.fail("a pattern that is no float") : term;
  }

  /** @returns {string | undefined} */
  consPattern() {
    const name = this.reference("qualified");
    const terms = name ? many(() => this.patternTerm()) : [];
    const head = name && terms.length > 0 ? node(name, terms) : (name ?? this.patternTerm());
    if (!head || !this.accept("::")) return head;
    return node("::", [head, this.consPattern() ?? this.fail("a pattern")]);
  }

  maybePattern() {
    const pattern = this.consPattern();
    return pattern && this.accept("as") ? node("as", [pattern, this.need("lower")]) : pattern;
  }

  pattern() {
    return this.maybePattern() ?? this.fail("a pattern");
  }

  /** What follows `(`. */
  parenthesized() {
    if (this.touches) {
      if (this.accept(")")) return "()";
      const operator = this.peek("operator");
      if (
        operator &&
        !NOT_OPERATORS.has(operator) &&
        this.text[this.at + operator.length] === ")"
      ) {
        this.advance(operator.length + 1);
        return node("operator", [operator]);
      }
    }
    return tuple(this.separated(() => this.expression(), ")"));
  }

  /** @returns {string | undefined} */
  term() {
    let term = this.reference("variable");
    if (!term && this.accept("(")) term = this.parenthesized();
    if (!term && this.text[this.at + 1] !== "-" && this.accept("{"))
      term = this.record("=", () => this.expression());
    if (term) {
      while (this.touches && this.text[this.at] === ".")
        term = node("access", [term, this.need("accessor")]);
      return term;
    }
    const shader = this.take("shader");
    if (shader) return JSON.stringify(shader.replaceAll("\r\n", "\n"));
    if (this.accept("["))
      return node("list", this.accept("]") ? [] : this.separated(() => this.expression(), "]"));
    return this.reference("qualified") ?? this.literal() ?? this.take("accessor");
  }

  /** A term, perhaps with a minus that touches it. */
  signedTerm() {
    if (!this.accept("-")) return this.term();
    return node("negate", [
      (this.touches && this.term()) || this.fail("a term directly after `-`"),
    ]);
  }

  /** In `f -x`, the minus is a sign. */
  argument() {
    const signed =
      !this.touches &&
      this.peek("operator") === "-" &&
      !/[ \r\n]|\{-/y.test(this.text.substr(this.at + 1, 2));
    return signed ? this.signedTerm() : this.term();
  }

  call() {
    const callee = this.signedTerm() ?? this.fail("an expression");
    // One argument at a time, as `(f a) b` is `f a b`.
    return many(() => this.argument()).reduce(
      (applied, argument) => `(call ${applied} ${argument})`,
      callee,
    );
  }

  /** An annotation or a definition. @returns {{name: string, tree: string} | undefined} */
  definition() {
    const name = this.take("lower");
    if (!name) return undefined;
    if (this.accept(":")) return { name: "", tree: node(":", [name, this.type()]) };
    const parameters = many(() => this.patternTerm());
    this.expect("=");
    return { name, tree: node("=", [name, ...parameters, this.expression()]) };
  }

  /** @param {string | undefined} pattern @param {string} sign */
  bound(pattern, sign) {
    if (!pattern) return undefined;
    this.expect(sign);
    return node(sign, [pattern, this.expression()]);
  }

  /** An expression that reaches as far to the right as it can. @returns {string | undefined} */
  openEnded() {
    const { column, indent } = this;
    if (this.accept("let")) {
      // The definitions stand right of `let`, wherever the enclosing ones start.
      this.indent = column;
      const definitions = this.block(
        () => this.definition()?.tree ?? this.bound(this.patternTerm(), "="),
        "a definition",
      );
      this.indent = indent;
      this.expect("in");
      return node("let", [...definitions, this.expression()]);
    }
    if (this.accept("case")) {
      const subject = this.expression();
      this.expect("of");
      return node("case", [
        subject,
        ...this.block(() => this.bound(this.maybePattern(), "->"), "a branch"),
      ]);
    }
    if (this.accept("if")) {
      const condition = this.expression();
      this.expect("then");
      const consequence = this.expression();
      this.expect("else");
      return node("if", [condition, consequence, this.expression()]);
    }
    if (!this.accept("\\")) return undefined;
    const parameters = [
      this.patternTerm() ?? this.fail("a pattern"),
      ...many(() => this.patternTerm()),
    ];
    this.expect("->");
    return node("lambda", [...parameters, this.expression()]);
  }

  /**
   * A chain of operators stays flat, as their precedence is declared in other modules.
   * @returns {string}
   */
  expression() {
    const chain = [];
    for (;;) {
      const last = this.openEnded();
      chain.push(last ?? this.call());
      const operator = last ? undefined : this.take("operator");
      if (!operator) return chain.length === 1 ? chain[0] : node("chain", chain);
      if (NOT_OPERATORS.has(operator)) this.fail(`an operator, not \`${operator}\``);
      chain.push(operator);
    }
  }
}

module.exports = { NOT_OPERATORS, Parser, many, node };
