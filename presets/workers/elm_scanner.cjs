// Reads Elm's words, literals and layout. As in the compiler, there is no list of tokens: what `-`
// or `.` is depends on where the parser stands.
"use strict";

const INNER = "[\\p{L}\\d_]";
const RESERVED = "if|then|else|case|of|let|in|type|module|where|import|exposing|as|port";
const LOWER = `(?!(?:${RESERVED})(?!${INNER}))\\p{Ll}${INNER}*`;
const UPPER = `[\\p{Lu}\\p{Lt}]${INNER}*`;
const ESCAPE = "\\\\(?:[nrt\"'\\\\]|u\\{[\\da-fA-F]{4,6}\\})";
/** @type {Record<string, string>} */
const ESCAPED = { n: "\n", r: "\r", t: "\t" };

/** @param {string} pattern */
const sticky = (pattern) => new RegExp(pattern, "uy");

const TOKENS = {
  lower: sticky(LOWER),
  upper: sticky(UPPER),
  qualified: sticky(`${UPPER}(?:\\.${UPPER})*(?![.]|${INNER})`),
  variable: sticky(`(?:${UPPER}\\.)*${LOWER}`),
  accessor: sticky(`\\.${LOWER}`),
  wildcard: sticky(`_(?!${INNER})`),
  operator: /[-+/*=.<>:&|^?%!]+/y,
  number: sticky(
    `(?:0x[\\da-fA-F]+|(?!0[eE])(?:0|[1-9]\\d*)(?:\\.\\d+)?(?:[eE][-+]?\\d+)?)(?!${INNER}|\\.)`,
  ),
  string: sticky(`"""(?:[^"\\\\]|"(?!"")|${ESCAPE})*"""|(?!""")"(?:[^"\\\\\\n]|${ESCAPE})*"`),
  character: sticky(`'(?:[^'\\\\\\n]|${ESCAPE})'`),
  shader: /\[glsl\|[^]*?\|\]/y,
};
const BLANKS = /(?:[ \r\n]+|--[^\n]*)*/y;
const WORD_GOES_ON = sticky(INNER);

/** The value of a string or a character. @param {string} raw */
function decode(raw) {
  const body = raw.startsWith('"""') ? raw.slice(3, -3).replaceAll("\r", "") : raw.slice(1, -1);
  return body.replace(/\\(?:u\{(\w+)\}|(.))/g, (_, code, letter) =>
    code ? String.fromCodePoint(parseInt(code, 16)) : (ESCAPED[letter] ?? letter),
  );
}

class Scanner {
  /** @param {string} text */
  constructor(text) {
    this.text = text;
    /** Where the next token starts, and where the last one ended. */
    this.at = 0;
    this.end = 0;
    /** Of the next token, from 0. */
    this.column = 0;
    /** A token belongs to the current declaration or branch if it is right of this column. */
    this.indent = 0;
    /** Where that declaration or branch starts, at the column itself. */
    this.start = 0;
    this.advance(0);
  }

  /** @param {string} what @returns {never} */
  fail(what) {
    const line = this.text.slice(0, this.at).split("\n").length;
    throw new SyntaxError(`${line}:${this.column + 1}: expected ${what}`);
  }

  /** Whether nothing stands between the last token and the next. */
  get touches() {
    return this.at === this.end;
  }

  get atEnd() {
    return this.at === this.text.length;
  }

  get inside() {
    return this.column > this.indent || this.at === this.start;
  }

  /** Moves on by a token, and the blanks and comments after it. @param {number} length */
  advance(length) {
    const from = this.at;
    this.end = this.at += length;
    for (;;) {
      BLANKS.lastIndex = this.at;
      BLANKS.test(this.text);
      this.at = BLANKS.lastIndex;
      if (!this.text.startsWith("{-", this.at) || this.text[this.at + 2] === "|") break;
      this.at = this.afterComment();
    }
    for (let at = from; at < this.at; at++) {
      const unit = this.text.charCodeAt(at);
      if (unit === 10) this.column = 0;
      // A carriage return and the second half of a surrogate pair take no room.
      else if (unit !== 13 && (unit & 0xfc00) !== 0xdc00) this.column++;
    }
  }

  afterComment() {
    const mark = /\{-|-\}|\t/g;
    mark.lastIndex = this.at;
    let depth = 0;
    do {
      const found = mark.exec(this.text)?.[0];
      if (!found || found === "\t") this.fail("the end of the comment, and no tab");
      depth += found === "{-" ? 1 : -1;
    } while (depth > 0);
    return mark.lastIndex;
  }

  /** Takes a documentation comment, which may stand only where the parser asks for it. */
  documentation() {
    if (!this.text.startsWith("{-|", this.at)) return "";
    const comment = this.text.slice(this.at, this.afterComment());
    this.advance(comment.length);
    return comment;
  }

  /** The next token, if it is of this kind. @param {keyof TOKENS} kind */
  peek(kind) {
    if (!this.inside) return undefined;
    TOKENS[kind].lastIndex = this.at;
    return TOKENS[kind].exec(this.text)?.[0];
  }

  /** @param {keyof TOKENS} kind */
  take(kind) {
    const token = this.peek(kind);
    if (token) this.advance(token.length);
    return token;
  }

  /** @param {keyof TOKENS} kind */
  need(kind) {
    return (
      this.take(kind) ?? this.fail(kind === "lower" || kind === "upper" ? "a name" : `a ${kind}`)
    );
  }

  /** Takes a keyword or punctuation, if it is next. @param {string} word */
  accept(word) {
    if (!this.inside || !this.text.startsWith(word, this.at)) return false;
    WORD_GOES_ON.lastIndex = this.at + word.length;
    if (word[0] >= "a" && word[0] <= "z" && WORD_GOES_ON.test(this.text)) return false;
    this.advance(word.length);
    return true;
  }

  /** @param {string} word */
  expect(word) {
    if (!this.accept(word)) this.fail(`\`${word}\``);
  }

  /** Lets the next token start a declaration or branch, if it is in their column. */
  aligned() {
    if (this.column !== this.indent || this.atEnd) return false;
    this.start = this.at;
    return true;
  }

  /**
   * Reads items that start in the column of the next token, until `item` finds none.
   * @template T @param {() => T | undefined} item @param {string} what
   */
  block(item, what) {
    if (!this.inside) this.fail(what);
    const outer = this.indent;
    this.indent = this.column;
    const items = [];
    for (let next; this.aligned() && (next = item());) items.push(next);
    this.indent = outer;
    this.start = -1;
    return items.length > 0 ? items : this.fail(what);
  }

  /**
   * Reads items with commas between them, and the bracket that closes them.
   * @template T @param {() => T} item @param {string} close
   */
  separated(item, close) {
    const items = [item()];
    while (this.accept(",")) items.push(item());
    this.expect(close);
    return items;
  }
}

module.exports = { Scanner, decode };
