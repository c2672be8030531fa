// How much of each formatter's own code has run.
import { download, withQuery } from "../api.js";
import { count, percent, whole } from "../format.js";
import { useAction } from "../hooks.js";
import { Chart } from "../parts/chart.js";
import { useFirst } from "../parts/first.js";
import { Pin } from "../parts/marks.js";
import { Card, Empty, Outcome, Section, Table, Title } from "../parts/page.js";
import { Term } from "../parts/terms.js";
import { html } from "../vendor.js";
/** @import { Reach, Status, Target } from "../replies.js" */

const FIRST_FILES = 20;

/** @param {{files: Reach["files"]}} props */
function Files({ files }) {
  const left = (/** @type {Reach["files"][0]} */ file) => file.blocks - file.reached;
  const [shown, more] = useFirst([...files].sort((a, b) => left(b) - left(a)), FIRST_FILES, "file");
  const rows = shown.map(
    ({ file, reached, blocks }) => html`
      <tr key=${file}>
        <th scope="row"><code>${file}</code></th>
        <td class="progress">
          <div><progress value=${reached / blocks} aria-label=${file} /><span>${percent(reached / blocks)}</span></div>
        </td>
        <td>${whole(blocks - reached)}</td>
      </tr>
    `,
  );
  return html`
    <${Section} title="Files" total=${files.length}>
      <${Table} name="Files" kind="numbers lanes" columns=${["File", "Run", "Blocks not run"]}>
        <tbody>${rows}</tbody>
      <//>
      ${more}
    <//>
  `;
}

/** @param {{functions: Reach["unentered"]}} props */
function Unentered({ functions }) {
  if (functions.length === 0) return null;
  const name = "Largest functions never entered";
  const rows = functions.map(
    (one) => html`
      <tr>
        <th scope="row"><code>${one.function}</code></th>
        <td><code>${one.file}:${one.line}:${one.column}</code></td>
        <td>${whole(one.blocks)}</td>
      </tr>
    `,
  );
  return html`
    <${Section} title=${name} total=${functions.length}>
      <${Table} name=${name} kind="numbers lanes" columns=${["Function", "Place", "Blocks"]}>
        <tbody>${rows}</tbody>
      <//>
    <//>
  `;
}

/** @param {{target: Target, reach: Reach}} props */
function ReachCard({ target: { target, pin, version }, reach }) {
  const { reached, blocks, kept, history } = reach;
  const action = useAction();
  const save = () => download(withQuery("reach", { target, format: "lcov" }), `${target}.info`);
  const tools = html`<button onClick=${() => action.run(save)}>Download LCOV</button>`;
  const growth = [history.map(({ at }) => at), history.map((moment) => moment.reached)];
  return html`
    <${Card} title=${target} tools=${tools}>
      <${Outcome} action=${action} />
      <div class="row facts">
        <strong>${percent(reached / blocks)} of its code has run</strong>
        <span>${whole(reached)} of <${Term} word="block" text=${count(blocks, "block")} /></span>
        <${Term} word="kept program" text=${count(kept, "kept program")} />
        <${Pin} version=${version} pin=${pin} />
      </div>
      ${history.length > 0 && html`<${Chart} title="Blocks run" data=${growth} tone="info" counts />`}
      <${Unentered} functions=${reach.unentered} />
      <${Files} files=${reach.files} />
    <//>
  `;
}

/** @param {{status: Status}} props */
export function ReachPage({ status: { targets } }) {
  const without = targets.filter(({ reach }) => !reach).map(({ target }) => target);
  return html`
    <${Title} text="Reach" />
    ${targets.map((one) => one.reach && html`<${ReachCard} key=${one.target} target=${one} reach=${one.reach} />`)}
    ${
      (without.length > 0 || targets.length === 0) &&
      html`
      <${Empty} title="No coverage has been read of ${without.join(", ") || "any target"}">
        A formatter tells which of its code runs through its worker, or through an instrumented build${" "}
        beside its executable. The manual's page on testing your own formatter has the keys.
      <//>
    `
    }
  `;
}
