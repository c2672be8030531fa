// What a sweep on many machines adds to a target: its workers, and the chunks that are set aside.
import { compact, count, percent, whole } from "../format.js";
import { useFirst } from "../parts/first.js";
import { Badge, Time } from "../parts/marks.js";
import { Table } from "../parts/page.js";
import { html } from "../vendor.js";
/** @import { SetAside, Worker } from "../replies.js" */

const FIRST_WORKERS = 10;
const FIRST_CHUNKS = 5;
const COLUMNS = ["Worker", "State", "Threads", "Probes/s", "Busy", "Probes", "Shrunk", "Last seen"];
// Trouble comes first, so that it is not folded away.
const STATES = ["refused", "lost", "working", "preparing", "idle", "left"];
const NAMES = new Intl.Collator("en", { numeric: true });

/**
 * Not by rate, which would shuffle the rows with every poll.
 * @param {Worker} a
 * @param {Worker} b
 */
function byStateAndName(a, b) {
  return STATES.indexOf(a.state) - STATES.indexOf(b.state) || NAMES.compare(a.name, b.name);
}

/**
 * Leaves out those that have gone: a worker that was restarted would count twice.
 * @param {{workers: Worker[]}} props
 */
function TotalRate({ workers }) {
  const working = workers.filter(({ state }) => state === "working");
  const counted = working.length > 0 ? working : workers.filter(({ state }) => state === "idle");
  if (counted.length === 0) return null;
  const rate = counted.reduce((sum, worker) => sum + worker.probes_per_second, 0);
  const threads = counted.reduce((sum, worker) => sum + worker.threads, 0);
  return html`
    <p class="rate facts">
      <strong>${compact(rate)} probes/s</strong> on ${count(threads, "thread")}
      ${working.length === 0 && " in the last run"}
    </p>
  `;
}

/** @param {Worker} worker */
function drawWorker(worker) {
  const { name, version, state, reason, probes, chunks, shrunk } = worker;
  const hasRate = state !== "refused" && state !== "preparing";
  return html`
    <tr>
      <th scope="row"><p title="fuzzd ${version}">${name}</p></th>
      <td><${Badge} word=${state} /></td>
      <td>${whole(worker.threads)}</td>
      <td>${hasRate ? compact(worker.probes_per_second) : "–"}</td>
      <td>${hasRate ? percent(worker.busy) : "–"}</td>
      <td title="${whole(probes)} in ${count(chunks, "chunk")}">${compact(probes)}</td>
      <td title=${whole(shrunk)}>${compact(shrunk)}</td>
      <td><${Time} at=${worker.seen_at} /></td>
    </tr>
    ${reason && html`<tr class="reason"><td colspan=${COLUMNS.length}><p>${reason}</p></td></tr>`}
  `;
}

/** @param {{target: string, workers: Worker[]}} props */
export function Workers({ target, workers }) {
  const [shown, more] = useFirst([...workers].sort(byStateAndName), FIRST_WORKERS, "worker");
  if (workers.length === 0) return null;
  const tally = STATES.flatMap((state) => {
    const { length } = workers.filter((worker) => worker.state === state);
    return length > 0 ? [`${whole(length)} ${state}`] : [];
  });
  return html`
    <section class="stack fleet">
      <div class="row spread heading">
        <div class="row heading">
          <h3>Workers</h3>
          <span class="facts">${tally.join(", ")}</span>
        </div>
        <${TotalRate} workers=${workers} />
      </div>
      <${Table} name="Workers of ${target}" kind="numbers workers" columns=${COLUMNS}>
        <tbody>${shown.map(drawWorker)}</tbody>
      <//>
      ${more}
    </section>
  `;
}

/** @param {SetAside} chunk */
function drawChunk({ lane, language, path, first, last, workers }) {
  const indices = first === last ? `index ${first}` : `indices ${first} to ${last}`;
  const names = workers.map((name, at) => html`${at > 0 && ", "}<bdi>${name}</bdi>`);
  return html`
    <li>
      <b>${lane}</b> (${language}), ${indices}
      ${path !== null && html` of <code><bdi>${path}</bdi></code>`}
      <span class="muted"> – lost ${names}</span>
    </li>
  `;
}

/** @param {{chunks: SetAside[]}} props */
export function ChunksSetAside({ chunks }) {
  const [shown, more] = useFirst(chunks, FIRST_CHUNKS, "chunk");
  if (chunks.length === 0) return null;
  return html`
    <div class="notice warn stack set-aside">
      <p role="alert">
        <strong>${count(chunks.length, "chunk")} set aside, so the sweep cannot complete.</strong>
        ${" "}Three workers vanished while they ran ${chunks.length === 1 ? "it" : "each"}.${" "}
        To try again on one machine, use <code>fuzzctl run</code> without <code>--nats</code>.
      </p>
      <ul aria-label="Chunks set aside">${shown.map(drawChunk)}</ul>
      ${more}
    </div>
  `;
}
