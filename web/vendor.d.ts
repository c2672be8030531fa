// The types of vendor.js, whose imports are URLs that tsc cannot follow.
import uPlot from "uplot";

export { html, render } from "htm/preact";
export { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
export { diffArrays } from "diff";

/** Turns source text into highlight.js's markup. */
export type Highlighter = (text: string) => string;

export function loadPlot(): Promise<typeof uPlot>;
/** Gives null for a language that has no grammar. */
export function loadHighlighter(language: string): Promise<Highlighter | null>;
