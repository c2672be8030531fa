// The only module that names library files; vendor.txt lists them, and vendor.d.ts has their types.
// htm's standalone build holds Preact and its hooks, and so needs no import map.
export * from "../vendor/htm/preact/standalone.module.js";
export { diffArrays } from "../vendor/diff/libesm/diff/array.js";

const HIGHLIGHT = "../vendor/@highlightjs/cdn-assets/es";
const LANGUAGES = ["bash", "c", "cpp", "go", "javascript", "lua", "python", "rust", "typescript"];
const DIALECTS = new Map(Object.entries({ tsx: "typescript", pyi: "python" }));

export async function loadPlot() {
  return (await import("../vendor/uplot/dist/uPlot.esm.js")).default;
}

export async function loadHighlighter(name) {
  const language = DIALECTS.get(name) ?? name;
  if (!LANGUAGES.includes(language)) return null;
  const [{ default: hljs }, { default: grammar }] = await Promise.all([
    import(`${HIGHLIGHT}/core.min.js`),
    import(`${HIGHLIGHT}/languages/${language}.min.js`),
  ]);
  if (!hljs.getLanguage(language)) hljs.registerLanguage(language, grammar);
  return (text) => hljs.highlight(text, { language, ignoreIllegals: true }).value;
}
