// How the target's time grew with the size of a shape, when the finding was made.
import { compact, whole } from "../format.js";
import { Card } from "../parts/page.js";
import { AXIS, colour, GRID, usePlot } from "../parts/plot.js";
import { html, useMemo } from "../vendor.js";
/** @import uPlot from "uplot" */
/** @import { Growth } from "../replies.js" */

/** The lines differ in their dashes too, for those who cannot tell the colours apart. */
const PENS = [
  { tone: "info", dash: [] },
  { tone: "good", dash: [6, 3] },
  { tone: "warn", dash: [2, 3] },
  { tone: "keyword", dash: [8, 3, 2, 3] },
];
const CROSS_RADIUS = 4;

/** @param {number} stage */
const penOf = (stage) => PENS[stage % PENS.length];

/** @param {number} seconds */
function time(seconds) {
  return seconds < 1 ? `${compact(1000 * seconds)} ms` : `${compact(seconds)} s`;
}

/**
 * A failure has no time, so its cross stands above the lines.
 * @param {uPlot} plot
 */
function markFailures(plot) {
  const { ctx, bbox } = plot;
  const [sizes, ...stages] = plot.data;
  const radius = CROSS_RADIUS * devicePixelRatio;
  ctx.save();
  ctx.setLineDash([]);
  ctx.strokeStyle = colour("--bad")();
  ctx.lineWidth = radius / 2;
  ctx.beginPath();
  sizes.forEach((size, row) => {
    if (stages.every((times) => times[row] !== null)) return;
    const x = plot.valToPos(size, "x", true);
    for (const slant of [-radius, radius]) {
      ctx.moveTo(x - slant, bbox.top - radius);
      ctx.lineTo(x + slant, bbox.top + radius);
    }
  });
  ctx.stroke();
  ctx.restore();
}

/**
 * @param {string[]} stages
 * @returns {Omit<uPlot.Options, "width" | "height">}
 */
function plotOptions(stages) {
  const axis = { ...AXIS, grid: GRID, labelFont: AXIS.font, labelSize: 16 };
  /** @type {(text: (value: number) => string) => uPlot.Axis.DynamicValues} */
  const labels = (text) => (_plot, ticks) => ticks.map((tick) => tick && text(tick));
  return {
    legend: { show: false },
    cursor: { show: false },
    hooks: { draw: [markFailures] },
    scales: {
      x: { time: false, distr: 3, log: 2 },
      y: { distr: 3, range: (_plot, min, max) => [min / 2.5, 2.5 * max] },
    },
    axes: [
      { ...axis, label: "Size", size: 24, values: labels(whole) },
      { ...axis, label: "CPU time", size: 56, values: labels(time) },
    ],
    series: [
      {},
      ...stages.map((_name, stage) => {
        const { tone, dash } = penOf(stage);
        const stroke = colour(`--${tone}`);
        return {
          stroke,
          dash: dash.map((length) => length * devicePixelRatio),
          width: 1.5,
          points: { show: true, size: 5, fill: stroke },
        };
      }),
    ],
  };
}

/** @param {{stages: string[], fails: boolean}} props */
function Legend({ stages, fails }) {
  const keys = stages.map((name, stage) => {
    const { tone, dash } = penOf(stage);
    return html`
      <li>
        <svg width="24" height="8" aria-hidden="true">
          <path d="M0 4H24" stroke="var(--${tone})" stroke-width="2" stroke-dasharray=${dash} />
        </svg>
        ${name}
      </li>
    `;
  });
  return html`
    <ul class="row facts legend" aria-label="Legend">
      ${keys}${fails && html`<li><b aria-hidden="true">✕</b>failed</li>`}
    </ul>
  `;
}

/** @param {{growth: Growth}} props */
function Times({ growth: { stages, rows } }) {
  const columns = ["Size", "Bytes", ...stages, "Failure"];
  const body = rows.map(
    ({ size, bytes, seconds, failure }) => html`
      <tr>
        <th scope="row">${whole(size)}</th>
        <td>${whole(bytes)}</td>
        ${seconds.map((one) => html`<td>${one === null ? "failed" : time(one)}</td>`)}
        <td>${failure ?? "–"}</td>
      </tr>
    `,
  );
  return html`
    <details>
      <summary>Table of times</summary>
      <div class="scroll" tabindex="0">
        <table class="numbers" aria-label="CPU time by size">
          <thead><tr>${columns.map((name) => html`<th scope="col">${name}</th>`)}</tr></thead>
          <tbody>${body}</tbody>
        </table>
      </div>
    </details>
  `;
}

/** @param {{growth: Growth}} props */
export function GrowthCard({ growth }) {
  const { shape, exponent, stages, rows } = growth;
  /** @type {uPlot.AlignedData} */
  const data = useMemo(
    () => [
      rows.map(({ size }) => size),
      ...stages.map((_name, stage) => rows.map(({ seconds }) => seconds[stage])),
    ],
    [growth],
  );
  const box = usePlot(() => plotOptions(stages), [stages.join()], data);
  const failed = rows.find(({ failure }) => failure !== null);
  const facts = [
    `CPU time for the shape ${shape}, net of start-up.`,
    exponent && `It grows with the power ${exponent.toFixed(1)} of the bytes read and written.`,
    failed && `The first failure is at size ${whole(failed.size)}: ${failed.failure}.`,
  ];
  return html`
    <${Card} title="Growth">
      <figure class="chart growth stack" aria-label="CPU time by size">
        <figcaption>${facts.filter(Boolean).join(" ")}</figcaption>
        <div role="img" aria-label="The table of times, on logarithmic axes" ref=${box}></div>
        <${Legend} stages=${stages} fails=${rows.some(({ seconds }) => seconds.includes(null))} />
      </figure>
      <${Times} growth=${growth} />
    <//>
  `;
}
