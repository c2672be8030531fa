// Parses JavaScript and TypeScript, by the first reading that fits.
"use strict";
const { parse } = require("@babel/parser");

/**
 * JavaScript always has JSX, and TypeScript only with `tsx`. `noAssert` refuses the withdrawn
 * spelling of an import's `with`.
 * @typedef {{typescript: boolean, tsx?: boolean, scripts: boolean, noAssert?: boolean}} Dialect
 */

const NEARLY_STANDARD = ["decoratorAutoAccessors", "deferredImportEvaluation", "sourcePhaseImports"];
// Babel's complaints about what is valid TypeScript. The text has no name to tell a declaration file
// by, and Babel does not track the types that a module can export.
const VALID_TYPESCRIPT = new Set([
  "DeclarationMissingInitializer",
  "ModuleExportUndefined",
  "UnsupportedParameterDecorator",
]);

/**
 * @param {string} text
 * @param {"module" | "commonjs"} goal
 * @param {any[]} plugins
 * @returns {any}
 */
function read(text, goal, plugins) {
  const typescript = plugins.includes("typescript");
  const file = parse(text, {
    sourceType: goal,
    attachComment: false,
    createImportExpressions: true,
    errorRecovery: typescript,
    plugins: [...plugins, ...NEARLY_STANDARD],
  });
  const error = file.errors?.find(({ reasonCode }) => !VALID_TYPESCRIPT.has(reasonCode));
  if (error) throw error;
  return file;
}

/**
 * Babel takes some code that TypeScript's own parser does not, such as a break after `a.` in a type.
 * @param {string} text @param {string} name
 */
function askTypeScript(text, name) {
  const ts = require("typescript");
  const options = {
    languageVersion: ts.ScriptTarget.Latest,
    jsDocParsingMode: ts.JSDocParsingMode.ParseNone,
  };
  const [first] = /** @type {any} */ (ts.createSourceFile(name, text, options)).parseDiagnostics;
  if (first) throw new SyntaxError(ts.flattenDiagnosticMessageText(first.messageText, " "));
}

/**
 * What a target must read: a module, with `assert` only if it knows that.
 * @param {string} syntax The ids of the profile's samples that it formats, joined by commas.
 */
exports.strictly = (syntax) => ({
  scripts: false,
  noAssert: !syntax.split(",").includes("import-assert"),
});

/**
 * The goal stays in the tree as `sourceType`, so a module that becomes a sloppy script has changed.
 * @param {string} text @param {Dialect} dialect @returns {any} Babel's File.
 */
exports.parseFile = (text, dialect) => {
  const { typescript, tsx, scripts, noAssert } = dialect;
  if (typescript) askTypeScript(text, tsx ? "a.tsx" : "a.ts");
  const syntax = tsx ? ["typescript", "jsx"] : [typescript ? "typescript" : "jsx"];
  if (!noAssert) syntax.push("deprecatedImportAssert");
  const decorators =
    typescript && text.includes("@") ? ["decorators", "decorators-legacy"] : ["decorators"];
  /** @type {any} */
  let furthest;
  for (const goal of /** @type {("module" | "commonjs")[]} */ (
    scripts ? ["module", "commonjs"] : ["module"]
  )) {
    for (const style of decorators) {
      try {
        return read(text, goal, [...syntax, style]);
      } catch (/** @type {any} */ error) {
        // In an import type, Babel knows only the newer word.
        if (
          typescript &&
          error.message.includes('expected "with"') &&
          text.startsWith("assert", error.pos)
        ) {
          const newer = `${text.slice(0, error.pos)}with  ${text.slice(error.pos + "assert".length)}`;
          return exports.parseFile(newer, dialect);
        }
        if (!furthest || error.pos > furthest.pos) furthest = error;
      }
    }
  }
  throw furthest;
};
