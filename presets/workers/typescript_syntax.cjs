// Rejects the syntax errors that TypeScript's parser leaves to its type checker, and sloppy scripts.
//   typescript_syntax.cjs typescript|tsx SYNTAX
"use strict";
const ts = require("typescript");
const { parseFile, strictly } = require("./js_parse.cjs");
const { serve } = require("./protocol.cjs");

// The checker files these under types, though none needs a type.
const ALSO_SYNTAX = new Set([
  // What cannot be assigned to, extended or deleted.
  2357, 2364, 2406, 2487, 2491, 2777, 2778, 2779, 2780, 2781, 2499, 2500, 2703,
  // A parameter, a type predicate or an enum's member that cannot stand where it does.
  1228, 2369, 2371, 2452, 2680, 2681, 2730,
  // A declaration named like a built-in type.
  2368, 2414, 2427, 2431, 2438, 2457,
  // A second default export.
  2528,
]);

const [language, syntax = ""] = process.argv.slice(2);
const tsx = language === "tsx";

const OPTIONS = {
  jsx: ts.JsxEmit.Preserve,
  noLib: true,
  noResolve: true,
  types: [],
  target: ts.ScriptTarget.ESNext,
  module: ts.ModuleKind.Preserve,
  moduleDetection: ts.ModuleDetectionKind.Force,
};

/**
 * @param {string} text
 * @param {boolean} withSyntax The checker says nothing of syntax in a file that has a parse error.
 */
function check(text, withSyntax) {
  const host = ts.createCompilerHost(OPTIONS);
  host.getSourceFile = (name, version) => ts.createSourceFile(name, text, version);
  const program = ts.createProgram([tsx ? "a.tsx" : "a.ts"], OPTIONS, host);
  const [file] = program.getSourceFiles();
  if (!withSyntax) /** @type {any} */ (file).parseDiagnostics.push({});
  return program.getSemanticDiagnostics(file);
}

serve((text) => {
  try {
    parseFile(text, { typescript: true, tsx, ...strictly(syntax) });
  } catch (error) {
    return { status: "error", text: String(error) };
  }
  const ofTypes = new Set(check(text, false).map(({ code }) => code));
  const error = check(text, true).find(({ code }) => !ofTypes.has(code) || ALSO_SYNTAX.has(code));
  return error
    ? { status: "error", text: ts.flattenDiagnosticMessageText(error.messageText, " ") }
    : { status: "ok", text: "" };
});
