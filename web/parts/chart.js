import { compact, date } from "../format.js";
import { html, useState } from "../vendor.js";
import { AXIS, colour, GRID, usePlot } from "./plot.js";
/** @import uPlot from "uplot" */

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
 * uPlot would give a lone point an axis of years.
 * @type {uPlot.Range.Function}
 */
function timeRange({ data: [times] }, min, max) {
  return times.length === 1 ? [times[0] - 60, times[0] + 60] : [min, max];
}

/**
 * @param {typeof uPlot} Plot
 * @param {{tone: string, counts: boolean, onCursor(index: number | null): void}} settings
 * @returns {Omit<uPlot.Options, "width" | "height">}
 */
function plotOptions(Plot, { tone, counts, onCursor }) {
  const wholeSteps = [1, 10, 100, 1e3, 1e4, 1e5, 1e6].flatMap((n) => [n, 2 * n, 5 * n]);
  return {
    legend: { show: false },
    cursor: { y: false, drag: { x: false } },
    hooks: { setCursor: [(plot) => onCursor(plot.cursor.idx ?? null)] },
    scales: {
      x: { range: timeRange },
      y: { range: (_plot, _min, max) => [0, Math.max(1, 1.1 * max)] },
    },
    axes: [
      { ...AXIS, grid: { show: false }, size: 24, space: 90, values: timeLabels },
      {
        ...AXIS,
        ...(counts && { incrs: wholeSteps }),
        grid: GRID,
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
  const [cursor, onCursor] = useState(/** @type {number | null} */ (null));
  const settings = { tone, counts, onCursor };
  const box = usePlot((Plot) => plotOptions(Plot, settings), [tone, counts], data);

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
