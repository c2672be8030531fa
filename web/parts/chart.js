import { compact, date } from "../format.js";
import { html, loadPlot, useEffect, useRef, useState } from "../vendor.js";
/** @import uPlot from "uplot" */

const HEIGHT = 170;

/**
 * A canvas cannot use CSS variables, so they are read at each redraw.
 * @param {string} name
 */
function colour(name) {
  return () => getComputedStyle(document.documentElement).getPropertyValue(name);
}

/** @type {uPlot.Axis.DynamicValues} */
function timeLabels(_plot, ticks, _axis, _space, step) {
  return ticks.map((tick) => {
    const time = new Date(1000 * tick);
    return time.toTimeString().startsWith("00:00:00")
      ? time.toLocaleDateString(undefined, { month: "short", day: "numeric" })
      : time.toTimeString().slice(0, step < 60 ? 8 : 5);
  });
}

/**
 * @param {typeof uPlot} Plot
 * @param {{tone: string, counts: boolean, onCursor(index: number | null): void}} settings
 * @returns {uPlot.Options}
 */
function plotOptions(Plot, { tone, counts, onCursor }) {
  const axis = { stroke: colour("--muted"), font: "11px system-ui", ticks: { show: false } };
  const wholeSteps = [1, 10, 100, 1e3, 1e4, 1e5, 1e6].flatMap((n) => [n, 2 * n, 5 * n]);
  return {
    width: 0,
    height: HEIGHT,
    legend: { show: false },
    cursor: { y: false, drag: { x: false } },
    hooks: { setCursor: [(plot) => onCursor(plot.cursor.idx ?? null)] },
    scales: { y: { range: (_plot, _min, max) => [0, Math.max(1, 1.1 * max)] } },
    axes: [
      { ...axis, grid: { show: false }, size: 24, space: 90, values: timeLabels },
      {
        ...axis,
        ...(counts && { incrs: wholeSteps }),
        grid: { stroke: colour("--line"), width: 1 },
        size: 42,
        values: (_plot, ticks) => ticks.map((tick) => compact(tick)),
      },
    ],
    series: [
      {},
      {
        stroke: colour(`--${tone}`),
        fill: colour(`--${tone}-wash`),
        width: 1.5,
        points: { show: (plot) => plot.data[0].length === 1 },
        ...(counts && { paths: Plot.paths.stepped?.({ align: 1 }) }),
      },
    ],
  };
}

/**
 * One value over time. The caption gives the value under the pointer, or else the last.
 * @param {object} props
 * @param {string} props.title
 * @param {[times: number[], values: number[]]} props.data At least one point.
 * @param {string} props.tone
 * @param {boolean} [props.counts] Whether the values are whole, and change in steps.
 */
export function Chart({ title, data, tone, counts = false }) {
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  const [plot, setPlot] = useState(/** @type {uPlot | null} */ (null));
  const [cursor, onCursor] = useState(/** @type {number | null} */ (null));

  useEffect(() => {
    const element = /** @type {HTMLElement} */ (box.current);
    const scheme = matchMedia("(prefers-color-scheme: dark)");
    const release = loadPlot().then((Plot) => {
      const made = new Plot(plotOptions(Plot, { tone, counts, onCursor }), data, element);
      const fit = () => made.setSize({ width: element.clientWidth, height: HEIGHT });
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
  }, [tone, counts]);
  useEffect(() => plot?.setData(data), [plot, data]);

  const [times, values] = data;
  const index = Math.min(cursor ?? Infinity, times.length - 1);
  const description = `${title} since ${date(times[0])}: at most ${compact(Math.max(...values))}`;
  return html`
    <figure class="chart" aria-label=${title}>
      <figcaption class="row">
        ${title}<strong>${compact(values[index])}</strong>
        <span class="muted">${cursor !== null && date(times[index])}</span>
      </figcaption>
      <div role="img" aria-label=${description} ref=${box}></div>
    </figure>
  `;
}
