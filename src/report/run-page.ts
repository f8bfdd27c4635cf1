import { fileOfLevel } from '../experiment/boards/loaded-levels.js';
import { type Experiment, hasLoadedBoards, specOfExperiment } from '../experiment/experiment.js';
import { figureKeyText } from '../experiment/figure-names.js';
import { savedExperiment } from '../experiment/settings/save.js';
import { describeSettings, gridPosition } from '../experiment/sweep-design.js';
import { codeIn } from '../experiment/user-modules.js';
import { counted, grouped, listed } from '../input/words.js';
import { Results } from '../store/results.js';
import type { RunAnswer } from '../studies/run/answer.js';
import type { Gate } from '../studies/run/expect.js';
import { factorTitle } from '../wording/labels.js';
import { describeCertainty, runWording } from '../wording/run/answer.js';
import { describeBounds, describeCheck, describePrecision } from '../wording/run/notes.js';
import { sweepDetails } from '../wording/run/sweep-details.js';
import { forEveryWidth, halfCanvas } from './charts/canvas.js';
import { answerSection, download, note, section } from './components.js';
import { type Content, type Html, html } from './html.js';
import { type PageSource, renderPage } from './page.js';
import { fromEmbedded, gamesOf, type RunData } from './run/data.js';
import { effectsSection } from './run/effects-section.js';
import { ladderSection } from './run/ladder-section.js';
import { levelsTable } from './run/levels-table.js';
import { fullBudget, loadData, smallerBudget } from './run/load-data.js';
import { sampleSection } from './run/sample-section.js';
import { scenarioDetails } from './run/scenario-details.js';
import { seriesAxes, sweptSeriesCharts } from './run/series-charts.js';
import { FIRST_VIEW, summaryTable } from './run/summary-table.js';
import { drawnAxes, metricsOf, sweepChart } from './run/sweep-chart.js';
import { gameList } from './watch/game-list.js';

const LISTED_FAILURES = 12;
const LONGEST_EXPERIMENT = 60_000;

export async function pageOf(answer: RunAnswer, { folder }: PageSource): Promise<string> {
  const results = new Results(folder).withHeadline();
  const { experiment, manifest } = results;
  const { count, blocks } = experiment.design;
  const extent = [count > 1 && counted(count, 'scenario'), counted(manifest.runs ?? 0, 'game')];
  const subtitle = [experiment.game.title, ...extent].filter(Boolean).join(' · ');
  const { sentences, notes } = runWording(experiment, answer);
  const details =
    count > 1 &&
    html`<p>${sweepDetails(experiment, answer)
      .filter((each) => !sentences.includes(each))
      .join(' ')}</p>`;
  const opening = [
    answerSection(sentences),
    [notes.join(' '), describePrecision(experiment, answer).join(' '), describeCertainty(answer)]
      .filter(Boolean)
      .map(note),
    expectationsSection(results, answer.expectations),
    count > 1 && blocks && sampleSection(experiment, answer.mainFigures, details),
  ];
  const [effects, closing] = [effectsSection(experiment, answer.mainFigures), reproduction(results)];

  for (let budget = fullBudget(experiment); ; ) {
    const embedded = await loadData(results, answer, budget);
    const data = fromEmbedded(embedded);
    const body = [
      opening,
      count > 1 && !blocks && sweepSection(data, details),
      ladderSection(experiment, answer.ladder),
      seriesSection(data),
      effects,
      scenarioSection(data),
      section('All the figures', html`<div id="summary">${summaryTable(data, FIRST_VIEW)}</div>`),
      closing,
    ];
    const page = renderPage(manifest, { subtitle, body, data: embedded });
    const smaller = smallerBudget(budget, embedded, Buffer.byteLength(page));
    if (!smaller) return page;
    budget = smaller;
  }
}

/** Levels are what such an experiment asks about, so they come before the charts. */
function scenarioSection(data: RunData): Html {
  const { experiment, featured } = data;
  const isSweep = experiment.design.count > 1;
  const { games, listed: count } = gamesOf(data, featured);
  const charts = html`${!isSweep && html`<h2>How the games go</h2>`}<div id="details">${scenarioDetails(data, featured, { ...halfCanvas(), isAhead: true })}</div>`;
  const watching = html`<div id="levels">${levelsTable(data, featured)}</div>
<section id="games"><h2>Games to watch</h2><div id="viewer">${gameList(games, count)}</div></section>`;
  return html`<section id="scenario">${isSweep && html`<h2>One scenario</h2>${choices(data, [...experiment.design.dimensions.keys()])}`}
${hasLoadedBoards(experiment) ? [watching, charts] : [charts, watching]}</section>`;
}

function sweepSection(data: RunData, details: Content): Html {
  const { experiment, featured } = data;
  const [count, shown] = [experiment.design.count, Object.keys(data.totals).length];
  const undrawn = [...experiment.design.dimensions.keys()].filter((axis) => !drawnAxes(data).includes(axis));
  const { dimensions } = experiment.design;
  const fixed = describeSettings(
    undrawn.map((axis) => ({ key: factorTitle(experiment, dimensions[axis].key) })),
    undrawn.map((axis) => dimensions[axis].values[gridPosition(dimensions, featured)[axis]]),
  );
  const metrics = metricsOf(data).map(({ key, title }) => html`<option value="${key}">${title}</option>`);
  return section(
    'The sweep',
    shown < count &&
      note(
        `From here on, this page shows ${grouped(shown)} of the ${grouped(count)} scenarios, evenly spaced. The CSV files have them all.`,
      ),
    html`<p class="choices needs-script"><label>Show <select id="metric">${metrics}</select></label></p>`,
    undrawn.length > 0 && [choices(data, undrawn), html`<noscript>${note(`With ${fixed}.`)}</noscript>`],
    html`<div id="overview">${forEveryWidth((canvas) => sweepChart(data, featured, canvas))}</div>`,
    details,
  );
}

function seriesSection(data: RunData): Content {
  const axes = seriesAxes(data);
  if (axes.length === 0) return false;
  const options = axes.map(
    (axis) =>
      html`<option value="${axis}">${factorTitle(data.experiment, data.experiment.design.dimensions[axis].key)}</option>`,
  );
  return section(
    'Over time',
    axes.length > 1 && [
      html`<p class="choices needs-script"><label>A line for each <select id="lines">${options}</select></label></p>`,
      choices(data, [...data.experiment.design.dimensions.keys()]),
    ],
    html`<div id="series">${sweptSeriesCharts(data, data.featured, axes[0], halfCanvas())}</div>`,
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
    return html`<label>${factorTitle(experiment, sweep[axis].key)} <select data-axis="${axis}">${options}</select></label>`;
  };
  return html`<p class="choices needs-script">${axes.map(choice)}</p>`;
}

function expectationsSection({ experiment, manifest }: Results, { holds, checks, unmet }: Gate): Content {
  if (checks === 0) return false;
  const expected = manifest.expect.map(
    (bounds) => `${figureKeyText(bounds)} ${describeBounds(bounds, experiment)}`,
  );
  const failures = unmet.slice(0, LISTED_FAILURES).map((check) => {
    const where = experiment.sweep.length > 0 && `Scenario ${check.scenario}: `;
    return html`<li>${where}${describeCheck(check, experiment)}.</li>`;
  });
  return section(
    'Expectations',
    holds
      ? html`<p><span class="holds">✓ Every expectation holds</span>: ${expected.join('; ')}.</p>`
      : html`<p class="fails">✗ Not met: ${grouped(unmet.length)} of ${counted(checks, 'check')}.</p><ul>${failures}</ul>`,
    unmet.length > failures.length && note(`These are the first ${failures.length}.`),
  );
}

function reproduction({ experiment, manifest }: Results): Html {
  const text = savedExperiment(experiment, manifest.expect, manifest.headline);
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
