import { describeSettings, gridPosition } from '../experiment/design.js';
import { scenarioOf } from '../experiment/experiment.js';
import { expectationKey, toSettings, toYaml } from '../experiment/settings/save.js';
import { counted, grouped, namedScenarios } from '../input/words.js';
import type { FinishedFolder } from '../store/finished-folder.js';
import { Results } from '../store/results.js';
import { balanceOf } from '../studies/run/balance.js';
import { checkExpectations, describeBounds, describeCheck } from '../studies/run/expect.js';
import { scenariosAtCap } from '../studies/run/precision.js';
import { type Content, type Html, html } from './html.js';
import { type Page, pageCanvas } from './page.js';
import { answer, download, note, section } from './parts.js';
import { opened, type RunData } from './run/data.js';
import { scenarioDetails, scenarioGames } from './run/details.js';
import { gather } from './run/gather.js';
import { drawnAxes, overview } from './run/overview.js';
import { scenarioSentences } from './run/scenario-sentences.js';
import { FIRST_VIEW, summaryTable } from './run/summary-table.js';
import { sweepSentences } from './run/sweep-sentences.js';

const LISTED_FAILURES = 12;
const FULL_WIDTH = 936;
const HALF_WIDTH = 452;

export async function pageOf(folder: FinishedFolder): Promise<Page> {
  const results = new Results(folder);
  const { experiment, manifest } = results;
  const balance = await balanceOf(results);
  const { totals } = balance;
  const carried = await gather(results, balance);
  const data = opened(carried);
  const isSweep = totals.length > 1;
  const extent = [isSweep && counted(totals.length, 'scenario'), counted(manifest.runs ?? 0, 'game')].filter(
    Boolean,
  );

  return {
    subtitle: [experiment.game.title, ...extent].join(' · '),
    data: carried,
    body: [
      answer(
        isSweep
          ? sweepSentences(balance)
          : scenarioSentences(scenarioOf(experiment, 1), totals[0], balance.basis),
      ),
      note(
        balance.isExact
          ? 'Each level always plays the same way, so these figures are exact, for these levels only.'
          : 'In brackets: the 95% interval, within which the true figure very likely lies.',
      ),
      await capNote(results),
      await gate(results),
      isSweep && sweepSection(data),
      html`<section id="scenario"><h2>${isSweep ? 'One scenario' : 'How the games go'}</h2>
${isSweep && choices(data, [...experiment.design.dimensions.keys()])}
<div id="details">${scenarioDetails(data, data.featured, pageCanvas(HALF_WIDTH))}</div></section>
<section id="games">${scenarioGames(data, data.featured)}</section>`,
      section('All the figures', html`<div id="summary">${summaryTable(data, FIRST_VIEW)}</div>`),
      reproduction(results),
    ],
  };
}

function sweepSection(data: RunData): Html {
  const { experiment, featured } = data;
  const [count, shown] = [experiment.design.count, Object.keys(data.totals).length];
  const undrawn = [...experiment.design.dimensions.keys()].filter((axis) => !drawnAxes(data).includes(axis));
  const { dimensions } = experiment.design;
  const fixed = describeSettings(
    undrawn.map((axis) => dimensions[axis]),
    undrawn.map((axis) => dimensions[axis].values[gridPosition(dimensions, featured)[axis]]),
  );
  return section(
    'The sweep',
    shown < count &&
      note(
        `From here on, this page shows ${grouped(shown)} of the ${grouped(count)} scenarios, evenly spaced. summary.csv has them all.`,
      ),
    undrawn.length > 0 && [choices(data, undrawn), html`<noscript>${note(`With ${fixed}.`)}</noscript>`],
    html`<div id="overview">${overview(data, featured, pageCanvas(FULL_WIDTH))}</div>`,
  );
}

function choices({ experiment, shownValues, featured }: RunData, axes: readonly number[]): Html {
  const sweep = experiment.design.dimensions;
  const position = gridPosition(sweep, featured);
  const choice = (axis: number): Html => {
    const options = shownValues[axis].map(
      (index) =>
        html`<option value="${index}"${index === position[axis] && html` selected`}>${String(sweep[axis].values[index])}</option>`,
    );
    return html`<label>${sweep[axis].key} <select data-axis="${axis}">${options}</select></label>`;
  };
  return html`<p class="choices needs-script">${axes.map(choice)}</p>`;
}

async function capNote(results: Results): Promise<Content> {
  const capped = await scenariosAtCap(results);
  return (
    capped.length > 0 &&
    note(
      `The cap on runs came before a precision of ±${results.experiment.precision} in ${namedScenarios(capped)}.`,
    )
  );
}

async function gate(results: Results): Promise<Content> {
  const { holds, checks, unmet } = await checkExpectations(results);
  if (checks === 0) return false;
  const expected = results.manifest.expect.map(
    (bounds) => `${expectationKey(bounds)} ${describeBounds(bounds, results.experiment)}`,
  );
  const failures = unmet
    .slice(0, LISTED_FAILURES)
    .map(
      (check) =>
        html`<li>${results.experiment.sweep.length > 0 && `Scenario ${check.scenario}: `}${describeCheck(check, results.experiment)}.</li>`,
    );
  return section(
    'Expectations',
    holds
      ? html`<p><span class="holds">✓ Every expectation holds</span>: ${expected.join('; ')}.</p>`
      : html`<p class="fails">✗ Not met: ${grouped(unmet.length)} of ${counted(checks, 'check')}.</p><ul>${failures}</ul>`,
    unmet.length > failures.length && note(`These are the first ${failures.length}.`),
  );
}

function reproduction({ experiment, manifest }: Results): Html {
  const { settings, files } = toSettings(experiment, manifest.expect);
  const text = toYaml(settings);
  const species = Object.entries(files).map(
    ([name, program]) => html`<details><summary>${name}</summary><pre>${program}</pre></details>`,
  );
  return section(
    'To reproduce this',
    html`<p>Run this experiment, with seed <code>${experiment.seed}</code>, on Formicary ${manifest.product_version}.
${download('experiment.yaml', text, 'Save it')}${experiment.board.files !== undefined && ' beside its board files'}.</p>
<pre>${text}</pre>${species}`,
  );
}
