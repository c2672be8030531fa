// Writes a JavaScript or TypeScript program as a string that only its meaning decides.
"use strict";
const { parseFile } = require("./js_parse.cjs");
const { templateMeaning } = require("./js_templates.cjs");
const { jsxChildren } = require("./jsx_children.cjs");

const LAYOUT = ["type", "start", "end", "loc", "range", "extra"];
const NAMING_OPERATORS = new Set(["=", "&&=", "||=", "??="]);
const LESS_THAN = /^(?:\s|\/\/.*\n|\/\*(?:[^*]|\*(?!\/))*\*\/)*<(?![<=])/;
const PREFORMATTED = new Set(["pre", "textarea"]);

/** @type {Map<string, {known: Set<string>, sorted: string[]}>} */
const fieldsByType = new Map();

/**
 * The order of a node's own keys depends on the path that the parser took to it.
 * @param {any} node @returns {string[]} Sorted, and maybe with some that this node lacks.
 */
function fieldsOf(node) {
  let fields = fieldsByType.get(node.type);
  if (!fields) fieldsByType.set(node.type, (fields = { known: new Set(LAYOUT), sorted: [] }));
  for (const key of Object.keys(node)) {
    if (fields.known.has(key)) continue;
    fields.known.add(key);
    fields.sorted = [...fields.sorted, key].sort();
  }
  return fields.sorted;
}

/** @param {string} text */
const quoted = (text) => `"${text.length}:${text}`;

/** @param {any} node @returns {any} */
function bareType(node) {
  if (node.type === "TSParenthesizedType") return bareType(node.typeAnnotation);
  return node.types?.length === 1 ? bareType(node.types[0]) : node;
}

/** @param {any} node @param {string} type @returns {any[]} */
function members(node, type) {
  const bare = bareType(node);
  return bare.type === type
    ? bare.types.flatMap((/** @type {any} */ one) => members(one, type))
    : [bare];
}

/** @param {any} node @param {string} operator @param {any[]} found */
function operands(node, operator, found = []) {
  if (node.type === "LogicalExpression" && node.operator === operator) {
    operands(node.left, operator, found);
    operands(node.right, operator, found);
  } else {
    found.push(node);
  }
  return found;
}

/** @param {any} node @returns {any[]} */
function steps(node) {
  return node.type === "SequenceExpression" ? node.expressions.flatMap(steps) : [node];
}

/** `a = () => {}` names the function, and `(a) = () => {}` does not. @param {any} node */
function withholdsName({ left, right, operator = "=" }) {
  return (
    left.type === "Identifier" &&
    left.extra?.parenthesized === true &&
    NAMING_OPERATORS.has(operator) &&
    /^(ArrowFunction|Function|Class)Expression$/.test(right.type) &&
    !right.id
  );
}

/** @type {import("@eslint-community/regexpp").RegExpValidator | undefined} */
let regexValidator;

/** Babel checks only the flags. @param {string} pattern @param {string} flags */
function checkRegex(pattern, flags) {
  regexValidator ??= new (require("@eslint-community/regexpp").RegExpValidator)();
  regexValidator.validatePattern(pattern, 0, pattern.length, {
    unicode: flags.includes("u"),
    unicodeSets: flags.includes("v"),
  });
}

class Writer {
  /** @param {string} text @param {any[]} comments @param {boolean} typescript */
  constructor(text, comments, typescript) {
    this.text = text;
    this.comments = comments;
    this.typescript = typescript;
    /** @type {any[]} The ancestors of the node at hand, outermost first. */
    this.path = [];
  }

  /** @param {any} value @returns {string} */
  write(value) {
    if (typeof value === "string") return quoted(value);
    if (typeof value !== "object" || value === null) return `${value};`;
    if (!Array.isArray(value)) return this.node(value);
    let out = "[";
    for (const item of value) {
      if (item?.type !== "EmptyStatement") out += this.write(item);
    }
    return out + "]";
  }

  /** @param {any} node @returns {string} */
  fields(node) {
    let out = "(" + node.type;
    this.path.push(node);
    for (const key of fieldsOf(node)) {
      const value = node[key];
      if (value === undefined || value === null || value === false) continue;
      const written = key === "key" && !node.computed ? this.key(value, node) : this.write(value);
      if (written !== "[]") out += " " + key + "=" + written;
    }
    this.path.pop();
    return out + ")";
  }

  /**
   * A key is the name of its property, however it is spelt. But to TypeScript `1` is not `"1"`, and
   * a field in quotes needs no initial value.
   * @param {any} key @param {any} owner @returns {string}
   */
  key(key, owner) {
    switch (key.type) {
      case "Identifier":
        return quoted(key.name);
      case "StringLiteral":
        return this.typescript && owner.type === "ClassProperty" && !owner.value && !owner.optional
          ? this.node(key)
          : quoted(key.value);
      case "NumericLiteral":
        return this.typescript ? this.node(key) : quoted(String(key.value));
      default:
        return this.node(key);
    }
  }

  /** `(a<b>)()` is `a<b>()`. @param {any} node @param {string} callee @returns {string} */
  call(node, callee) {
    const { type, expression, typeParameters } = node[callee];
    const merges = type === "TSInstantiationExpression" && !node.typeParameters;
    return this.fields(merges ? { ...node, [callee]: expression, typeParameters } : node);
  }

  /** TypeScript removes `import {} from "a"`, and keeps `import "a"`. @param {any} node */
  importsNothing(node) {
    if (!this.typescript || node.specifiers.length > 0) return false;
    return this.text
      .slice(node.start, node.source.start)
      .replace(/\/\/.*|\/\*[^]*?\*\//g, "")
      .includes("{");
  }

  /**
   * Babel takes `infer` anywhere, and TypeScript only in what a conditional type extends.
   * @param {any} node
   */
  checkInfer({ start, end }) {
    if (
      !this.path.some(({ extendsType }) => extendsType?.start <= start && end <= extendsType.end)
    ) {
      throw new SyntaxError("'infer' outside the 'extends' clause of a conditional type");
    }
  }

  /** @param {any} node @returns {string} */
  node(node) {
    switch (node.type) {
      case "Identifier":
        return node.typeAnnotation || node.optional || node.decorators
          ? this.fields(node)
          : `$${node.name};`;
      case "StringLiteral":
        return "s" + quoted(node.value);
      case "NumericLiteral":
        return `n${node.value};`;
      case "BigIntLiteral":
        return `b${BigInt(node.value)};`;
      case "RegExpLiteral":
        checkRegex(node.pattern, node.flags);
        return "/" + quoted(node.pattern) + quoted([...node.flags].sort().join(""));
      case "InterpreterDirective":
        return "#" + quoted(node.value.trimEnd());
      case "TemplateLiteral":
        return "`" + this.write(templateMeaning(node, this)) + this.write(node.expressions);
      case "LogicalExpression":
        return node.operator + this.write(operands(node, node.operator));
      case "SequenceExpression":
        return "," + this.write(steps(node));
      case "AssignmentExpression":
      case "AssignmentPattern":
        return (withholdsName(node) ? "unnamed" : "") + this.fields(node);
      case "CallExpression":
      case "NewExpression":
      case "OptionalCallExpression":
        return this.call(node, "callee");
      case "TaggedTemplateExpression":
        return this.call(node, "tag");
      case "ImportDeclaration":
      case "ExportNamedDeclaration":
      case "ExportAllDeclaration":
        return (
          (node.extra?.deprecatedAssertSyntax ? "assert" : "") +
          (node.type === "ImportDeclaration" && this.importsNothing(node) ? "{}" : "") +
          this.fields(node)
        );
      case "JSXElement":
      case "JSXFragment": {
        const preformatted = [...this.path, node].some((one) =>
          PREFORMATTED.has(one.openingElement?.name.name),
        );
        return this.fields({ ...node, children: jsxChildren(node.children, preformatted) });
      }
      case "JSXExpressionContainer":
        // Babel 7 takes any expression here, which JSX's grammar does not.
        if (node.expression.type === "SequenceExpression" && !node.expression.extra?.parenthesized)
          throw new SyntaxError("a sequence in JSX needs parentheses");
        return this.fields(node);
      case "TSParenthesizedType":
        return this.node(bareType(node));
      case "TSUnionType":
      case "TSIntersectionType":
        return node.types.length === 1
          ? this.node(bareType(node))
          : node.type + this.write(members(node, node.type));
      case "TSEnumMember":
        return this.fields({ ...node, id: node.id.name ?? node.id.value });
      case "TSImportType":
        return (
          (node.options && this.text[node.options.properties[0].start] === "a" ? "assert" : "") +
          this.fields(node)
        );
      case "TSInstantiationExpression":
        // Babel and TypeScript read `a<b><c>d` differently.
        if (LESS_THAN.test(this.text.slice(node.end)))
          throw new SyntaxError("type arguments may not come before '<'");
        return this.fields(node);
      case "TSInferType":
        this.checkInfer(node);
        return this.fields(node);
      default:
        return this.fields(node);
    }
  }
}

/**
 * @param {string} text @param {import("./js_parse.cjs").Dialect} dialect @returns {string}
 * @throws If the text is not a program.
 */
exports.programMeaning = (text, dialect) => {
  const { program, comments } = parseFile(text, dialect);
  return new Writer(text, comments, dialect.typescript).node(program);
};
