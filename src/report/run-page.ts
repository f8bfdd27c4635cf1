import { fileOfLevel } from '../experiment/boards/loaded.js';
import { codeIn } from '../experiment/code.js';
import { describeSettings, gridPosition } from '../experiment/design.js';
import { type Experiment, hasLoadedBoards, scenarioOf, specOfExperiment } from '../experiment/experiment.js';
import { expectationKey, savedExperiment } from '../experiment/settings/save.js';
import { counted, grouped, listed } from '../input/words.js';
import { quantileOf } from '../stats/distributions.js';
import type { FinishedFolder } from '../store/finished-folder.js';
import { Results } from '../store/results.js';
import { type Balance, balanceIn, totalsTableFor } from '../studies/run/balance.js';
import { checkExpectations, describeBounds, describeCheck } from '../studies/run/expect.js';
import { headlinesOf } from '../studies/run/headline-effects.js';
import { describeLoops } from '../studies/run/loops.js';
import { describePrecision } from '../studies/run/precision.js';
import { effectSentences } from '../wording/run/effects.js';
import { scenarioSentences } from '../wording/run/scenario.js';
import { type Sweep, sweepSentences } from '../wording/run/sweep.js';
import { forEveryWidth, halfCanvas } from './charts/canvas.js';
import { answer, download, note, section } from './components.js';
import { type Content, type Html, html } from './html.js';
import { type Page, renderPage } from './page.js';
import { type CarriedData, opened, type RunData, unpack } from './run/data.js';
import { effectsSection } from './run/effects-section.js';
import { gamesOf } from './run/games.js';
import { gather } from './run/gather.js';
import { levels } from './run/levels-table.js';
import { drawnAxes, overview, topicsOf } from './run/overview.js';
import { fullRoom, smallerRoom } from './run/room.js';
import { sampleSection } from './run/sample-section.js';
import { scenarioDetails } from './run/scenario-details.js';
import { FIRST_VIEW, summaryTable } from './run/summary-table.js';
import { gameList } from './watch/game-list.js';

const LISTED_FAILURES = 12;
const LONGEST_EXPERIMENT = 60_000;

export async function pageOf(folder: FinishedFolder): Promise<Page> {
  const results = new Results(folder);
  const sweep = await sweepOf(results);
  for (let room = fullRoom(results.experiment); ; ) {
    const carried = await gather(results, sweep.balance, room);
    const page = await pageWith(results, sweep, carried);
    const smaller = smallerRoom(room, carried, Buffer.byteLength(renderPage(folder.manifest, page)));
    if (!smaller) return page;
    room = smaller;
  }
}

async function pageWith(results: Results, sweep: Sweep, carried: CarriedData): Promise<Page> {
  const { experiment, manifest } = results;
  const { balance, totals } = sweep;
  const headlines = headlinesOf(experiment, balance, results.effects());
  const data = opened(carried);
  const precision = await describePrecision(results);
  const loops = await describeLoops(results);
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
          ? [
              ...sweepSentences(sweep),
              ...effectSentences(experiment, headlines.find(({ finding }) => finding) ?? headlines[0]),
            ]
          : [
              ...scenarioSentences(scenarioOf(experiment, 1), unpack(experiment, data.totals[1])),
              data.details[1].lengthsInWords,
            ],
      ),
      note(certainty(balance)),
      loops && note(loops),
      precision.length > 0 && note(precision.join(' ')),
      await gate(results),
      isSweep &&
        (experiment.design.blocks
          ? sampleSection(
              sweep,
              headlines.map(({ figure }) => figure),
            )
          : sweepSection(data)),
      effectsSection(experiment, headlines),
      scenarioSection(data),
      section('All the figures', html`<div id="summary">${summaryTable(data, FIRST_VIEW)}</div>`),
      reproduction(results),
    ],
  };
}

async function sweepOf(results: Results): Promise<Sweep> {
  const { experiment } = results;
  const totals = totalsTableFor(experiment);
  const medianLengths: number[] = [];
  for await (const { record } of results.scenarios()) {
    totals.push(record.totals);
    medianLengths.push(quantileOf(record.distributions.lengths, 0.5));
  }
  return { experiment, balance: balanceIn(experiment, totals), totals, medianLengths };
}

/** Levels are what such an experiment asks about, so they come before the charts. */
function scenarioSection(data: RunData): Html {
  const { experiment, featured } = data;
  const isSweep = experiment.design.count > 1;
  const { games, ...listing } = gamesOf(data, featured);
  const charts = html`${!isSweep && html`<h2>How the games go</h2>`}<div id="details">${scenarioDetails(data, featured, halfCanvas())}</div>`;
  const watching = html`<div id="levels">${levels(data, featured)}</div>
<section id="games"><h2>Games to watch</h2><div id="viewer">${gameList(games, listing)}</div></section>`;
  return html`<section id="scenario">${isSweep && html`<h2>One scenario</h2>${choices(data, [...experiment.design.dimensions.keys()])}`}
${hasLoadedBoards(experiment) ? [watching, charts] : [charts, watching]}</section>`;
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
  const topics = topicsOf(data).map(({ key, title }) => html`<option value="${key}">${title}</option>`);
  return section(
    'The sweep',
    shown < count &&
      note(
        `From here on, this page shows ${grouped(shown)} of the ${grouped(count)} scenarios, evenly spaced. summary.csv has them all.`,
      ),
    html`<p class="choices needs-script"><label>Show <select id="topic">${topics}</select></label></p>`,
    undrawn.length > 0 && [choices(data, undrawn), html`<noscript>${note(`With ${fixed}.`)}</noscript>`],
    html`<div id="overview">${forEveryWidth((canvas) => overview(data, { scenario: featured }, canvas))}</div>`,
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

function certainty({ verdicts }: Balance): string {
  const exact = verdicts.filter(({ isExact }) => isExact).length;
  if (exact === verdicts.length)
    return 'Each level always plays the same way, so these figures are exact, for these levels only.';
  const some =
    exact > 0
      ? ` The figures of ${counted(exact, 'scenario')} without chance are exact, for these levels only.`
      : '';
  return `In brackets: the 95% interval, within which the true figure very likely lies.${some}`;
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
  const text = savedExperiment(experiment, manifest.expect);
  const needed = [
    ...new Set(codeIn(specOfExperiment(experiment)).map(({ file }) => file)),
    ...(hasBoardsOnDisk(experiment) ? ['its board files'] : []),
  ];
  const saving =
    text.length > LONGEST_EXPERIMENT
      ? 'It is too long for this page; manifest.json has all of it.'
      : html`${download('experiment.yaml', text, 'Save it')}${needed.length > 0 && ` beside the original, where it finds ${listed(needed, 'and')}`}.`;
  return section(
    'To reproduce this',
    html`<p>Run this experiment, with seed <code>${experiment.seed}</code>, on Formicary ${manifest.product_version}. ${saving}</p>`,
    text.length <= LONGEST_EXPERIMENT && html`<pre>${text}</pre>`,
  );
}

function hasBoardsOnDisk({ boardSets, inline = {} }: Experiment): boolean {
  return Object.values(boardSets).some((boards) =>
    boards.some(({ name }) => !Object.hasOwn(inline, fileOfLevel(name))),
  );
}
