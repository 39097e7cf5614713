// One page with a book's map, the solver's findings and the simulator's.

import type { Program } from "../adventure/program.ts";
import { COLOURS, type Shading } from "../analysis/map/dot.ts";
import type { Trail } from "../analysis/player.ts";
import { findingsOf, LIMIT_WORDS, percent, percentRange, programWords } from "../analysis/wording.ts";
import { type Diagnostic, formatDiagnostic } from "../kernel/diagnostics.ts";
import { figure } from "../kernel/words.ts";
import { Html, html, pageOf } from "./html.ts";

export const MAP_GENERATOR = "if-engine map";

export interface Report extends Shading {
  readonly program: Program;
  readonly svg: string;
  readonly warnings: readonly Diagnostic[];
  /** The command that plays a trail. */
  replay(trail: Trail): string;
}

const MOST_LISTED = 100;

const STYLE = `
body { margin: 0; font: 16px/1.5 system-ui, sans-serif; color: #1d232b; background: #f6f7f9; overflow-wrap: anywhere }
main { max-width: 72rem; margin: auto; padding: 1rem 1.25rem 3rem }
h1 { margin-bottom: .25rem } h2 { margin: 1.75rem 0 .5rem; font-size: 1.2rem }
.verdict { padding: .6rem 1rem; border-left: .35rem solid ${COLOURS.lock}; background: #fff }
.verdict.sound { border-color: ${COLOURS.win} }
.scroll { overflow: auto; background: #fff; border: 1px solid #d5d9df }
table { border-collapse: collapse; width: 100%; overflow-wrap: normal }
th, td { padding: .3rem .75rem; text-align: left; vertical-align: top; border-bottom: 1px solid #e6e9ed }
.figure { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums }
code { font-size: .85rem; overflow-wrap: anywhere } summary { cursor: pointer }
li { margin: .3rem 0 }
.key { display: inline-block; width: 1em; height: 1em; vertical-align: -.15em; border: 1px solid ${COLOURS.line} }
.map { margin-top: .5rem; text-align: center }
#fit:checked ~ .map svg { max-width: 100%; height: auto }
#fit:not(:checked) ~ .map { max-height: 90vh }
`;

function replayOf({ replay }: Report, trail: Trail, words: string): Html {
  return html`<details><summary>${words}</summary><code>${replay(trail)}</code></details>`;
}

function listOf(heading: string, items: readonly Html[]): Html | false {
  const more = items.length > MOST_LISTED && html`<li>And ${items.length - MOST_LISTED} more.</li>`;
  return (
    items.length > 0 &&
    html`<h2>${heading}</h2><ul>${items.slice(0, MOST_LISTED).map((item) => html`<li>${item}</li>`)}${more}</ul>`
  );
}

function endingsOf(report: Report): Html | false {
  const { solution, simulation } = report;
  const solved = new Map(Object.entries(solution.endings));
  const counts = new Map(Object.entries(simulation.endings));
  const rows = [...new Set([...solved.keys(), ...counts.keys()])].map((id) => {
    const { kind, random = 0, randomAtMost = 1, best = 0, bestAtMost = 1, walkthrough } = solved.get(id) ?? {};
    const figures = [
      percentRange(random, randomAtMost),
      percentRange(best, bestAtMost),
      percent((counts.get(id) ?? 0) / simulation.runs),
    ];
    return html`<tr><th scope="row">${id}</th><td>${kind}</td>${figures.map((figure) => html`<td class="figure">${figure}</td>`)}
<td>${walkthrough ? replayOf(report, walkthrough, "Replay") : "none"}</td></tr>`;
  });
  const figures = ["Random play", "Best play", "Simulated"].map((name) => html`<th class="figure">${name}</th>`);
  return (
    rows.length > 0 &&
    html`<h2>Endings</h2><div class="scroll" tabindex="0" role="group" aria-label="Endings"><table>
<thead><tr><th>Ending</th><th>Kind</th>${figures}<th>Walkthrough</th></tr></thead><tbody>${rows}</tbody></table></div>`
  );
}

export function reportPage(report: Report): string {
  const { program, solution, simulation, warnings, svg } = report;
  const { runs, length, coverage, deadliest } = simulation;
  const findings = findingsOf(solution);
  const explored = solution.complete
    ? `All ${figure(solution.states)} states were explored, so the chances are exact.`
    : `The search is incomplete after ${figure(solution.states)} states: ${solution.limits.map((limit) => LIMIT_WORDS[limit]).join("; ")}. Each true chance lies within its range.`;
  const sound = solution.complete && findings.length === 0;
  const key = (colour: string): Html => html`<span class="key" style="background:${colour}"></span>`;
  const body = html`<main>
<h1>${programWords(program)}</h1>
<p class="verdict ${sound && "sound"}">${explored} ${sound && "There is no soft lock, and every ending can be reached."}</p>
${listOf(
  "Findings",
  findings.map(({ words, trail }) => html`${words}${trail && replayOf(report, trail, "Replay")}`),
)}
${listOf(
  "Warnings",
  warnings.map((warning) => html`<code>${formatDiagnostic(warning)}</code>`),
)}
${endingsOf(report)}
<p>${figure(runs)} random games took ${length.least} to ${length.most} choices (median ${length.median}) and saw ${coverage.visited} of ${coverage.passages} passages.
${
  deadliest.length > 0 &&
  `The deadliest: ${deadliest
    .slice(0, 5)
    .map(({ passage, deaths }) => `${passage} (${percent(deaths / runs)})`)
    .join(", ")}.`
}</p>
<h2>Map</h2>
<p>${key(COLOURS.busy)} More games come here. ${key(COLOURS.deadly)} More games are lost here. ${key(COLOURS.lock)} A soft lock has this outline.
Dashed arrows have conditions; dotted ones are calls, triggers and actions.</p>
<input type="checkbox" id="fit" checked> <label for="fit">Fit to the page</label>
<div class="scroll map" tabindex="0" role="group" aria-label="Map">${new Html(svg.slice(svg.indexOf("<svg")))}</div>
</main>`;
  return pageOf({
    generator: MAP_GENERATOR,
    title: `${program.name}: report`,
    language: "en",
    style: STYLE,
    scripts: "'none'",
    body,
  });
}
