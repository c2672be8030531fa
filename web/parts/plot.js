// What the charts share.
import { loadPlot, useEffect, useRef, useState } from "../vendor.js";
/** @import uPlot from "uplot" */

/**
 * A canvas cannot use CSS variables, so they are read at each redraw.
 * @param {string} name
 */
export function colour(name) {
  return () => getComputedStyle(document.documentElement).getPropertyValue(name);
}

export const AXIS = { stroke: colour("--muted"), font: "11px system-ui", ticks: { show: false } };
export const GRID = { stroke: colour("--line"), width: 1 };

/**
 * Returns the ref of an element, which a plot then fills.
 * @param {(Plot: typeof uPlot) => Omit<uPlot.Options, "width" | "height">} optionsOf
 * @param {unknown[]} settings The plot is made anew when one of these changes.
 * @param {uPlot.AlignedData} data
 */
export function usePlot(optionsOf, settings, data) {
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  const [plot, setPlot] = useState(/** @type {uPlot | null} */ (null));

  useEffect(() => {
    const element = /** @type {HTMLElement} */ (box.current);
    const scheme = matchMedia("(prefers-color-scheme: dark)");
    const size = () => ({ width: element.clientWidth, height: element.clientHeight });
    const release = loadPlot().then((Plot) => {
      const made = new Plot({ ...optionsOf(Plot), ...size() }, data, element);
      const fit = () => made.setSize(size());
      const observer = new ResizeObserver(fit);
      observer.observe(element);
      scheme.addEventListener("change", fit);
      setPlot(made);
      return () => {
        scheme.removeEventListener("change", fit);
        observer.disconnect();
        made.destroy();
      };
    });
    return () => void release.then((run) => run());
  }, settings);
  useEffect(() => plot?.setData(data), [plot, data]);
  return box;
}
