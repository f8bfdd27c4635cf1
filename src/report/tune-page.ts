import * as Plot from '@observablehq/plot';
import { type Experiment, scenarioOf } from '../experiment/experiment.js';
import { hasCode } from '../experiment/scenario.js';
import { tiedKeys } from '../experiment/sweep-design.js';
import { capitalised, counted, grouped } from '../input/words.js';
import type { FinishedFolder } from '../store/finished-folder.js';
import { storedFramesIn } from '../store/frames/file.js';
import type { LandscapePoint } from '../studies/tune/landscape.js';
import { bandOf, type Target } from '../studies/tune/targets.js';
import type { Tuned } from '../studies/tune/tune.js';
import { TUNED_FILE } from '../studies/tune/tuned-file.js';
import { describeValues, factorTitle, figureLabel, inWords, settingLabel } from '../wording/labels.js';
import { withInterval } from '../wording/numbers.js';
import { tuneWording, verdictOn } from '../wording/tune.js';
import { intervalsChart } from './charts/intervals-chart.js';
import { landscapeFigure } from './charts/landscape.js';
import { compact, wholePercent } from './charts/plot.js';
import { answerSection, estimateCell, figure, note, section, table } from './components.js';
import { type Content, type Html, html } from './html.js';
import { type PageSource, renderPage } from './page.js';
import { scenarioTitle } from './run/data.js';
import { colourOfFigure, NEUTRAL } from './species-style.js';
import type { Watchable } from './watch/embedded-games.js';
import { gamesToWatch } from './watch/game-list.js';

/** One target, as its charts show it. */
interface ChartedTarget {
  readonly target: Target;
  readonly index: number;
  readonly title: string;
  readonly colour: string;
  tickFormat(value: number): string;
}

export async function pageOf(tuned: Tuned, { folder }: PageSource): Promise<string> {
  const experiment = folder.experiment();
  const targets = tuned.targets.map((target, index) => ({
    target,
    index,
    title: capitalised(figureLabel(target)),
    colour: colourOfFigure(experiment, target),
    tickFormat: target.kind === 'rate' ? wholePercent : (value: number) => compact(value),
  }));
  const landscapes = targets.map((target) => landscape(tuned, target, experiment)).filter(Boolean);
  const { sentences, notes } = tuneWording(tuned, inWords(experiment));
  return renderPage(folder.manifest, {
    subtitle: 'A search for the settings nearest a target',
    body: [
      answerSection(sentences),
      section(
        'The finalists',
        finalistsTable(tuned, targets, experiment),
        note(notes.join(' ')),
        targets.map((target) => finalistsChart(tuned, target, experiment)),
      ),
      landscapes.length > 0 && section('The search', searchNote(tuned), landscapes),
      section(
        `Watch the ${tuned.reached ? 'winner' : 'first finalist'}`,
        gamesToWatch(await gamesOf(folder, experiment, tuned)),
      ),
      section(TUNED_FILE, html`<pre>${folder.text(TUNED_FILE)}</pre>`),
    ],
  });
}

function finalistsTable(tuned: Tuned, targets: readonly ChartedTarget[], experiment: Experiment): Html {
  const { keys, candidates } = tuned;
  const ofPlay = candidates.every(({ games }) => games) ? ['Median turns', 'Undecided', 'Over early'] : [];
  const rows = candidates.map(({ scenario, swept, estimates, games }, place) => [
    html`${place + 1}. Scenario&nbsp;${scenario}<br><small>${verdictOn(candidates[place], tuned)}</small>`,
    ...targets.map(({ target, index }) => estimateCell(target.kind, estimates[index])),
    ...swept.map(String),
    ...(games
      ? [
          games.median_turns,
          estimateCell('rate', games.undecided),
          [estimateCell('rate', games.short), html`<small> by turn ${games.opening_turns}</small>`],
        ]
      : []),
  ]);
  return table([
    [
      'Finalist',
      ...targets.map(({ title }) => title),
      ...keys.map((key) => factorTitle(experiment, key)),
      ...ofPlay,
    ],
    ...rows,
  ]);
}

function finalistsChart(
  { candidates, keys, tolerance }: Tuned,
  { target, index, title, colour, tickFormat }: ChartedTarget,
  { game }: Experiment,
): Html {
  const rows = candidates.map(({ estimates, scenario, swept, verdict }) => ({
    ...estimates[index],
    prefix: `Scenario ${scenario}:`,
    label: swept.join(', '),
    colour,
    isSolid: verdict === 'reaches',
  }));
  const [low, high] = bandOf(target, tolerance);
  const [x1, x2] = target.kind === 'rate' ? [Math.max(low, 0), Math.min(high, 1)] : [low, high];
  const behind = target.extreme
    ? []
    : [
        Plot.rectX([0], { x1, x2, fill: NEUTRAL, fillOpacity: 0.15 }),
        Plot.ruleX(target.value === undefined ? [] : [target.value]),
      ];
  return figure(title, intervalsChart(rows, { label: title, tickFormat }, behind), [
    `After each scenario's number: ${keys.map((key) => settingLabel(key, game)).join(', ')}. `,
    !target.extreme && 'The shade is what reaches the target. ',
    'Lines are 95% intervals, from the confirming runs alone.',
  ]);
}

function searchNote({ landscape: points, scenarios }: Tuned): Html {
  const fewest = points.reduce((least, { runs }) => Math.min(least, runs), Infinity);
  return note([
    `A scenario far from the target is dropped early, after as few as ${counted(fewest, 'run')}, so its figure is rough.`,
    points.length < scenarios &&
      ` These are ${grouped(points.length)} of the ${grouped(scenarios)} scenarios.`,
  ]);
}

/** A grid of over two keys also gets a heat map of the two longest, at the first finalist's other settings. */
function landscape(
  tuned: Tuned,
  { target, index, title, colour, tickFormat }: ChartedTarget,
  experiment: Experiment,
): Content {
  const { keys, candidates, landscape: points, is_sample } = tuned;
  const [first] = candidates;
  const [low, high] = bandOf(target, 0);
  const figureOf = (heading: string, shown: readonly LandscapePoint[]): Content => {
    const plotted = shown.map(({ scenario, swept, estimates, runs }) => ({
      ...estimates[index],
      swept,
      words: `${withInterval(target.kind, estimates[index])} in ${counted(runs, 'run')}`,
      isMarked: candidates.some((finalist) => finalist.scenario === scenario),
    }));
    return landscapeFigure({
      title: heading,
      keys,
      tied: tiedKeys(experiment.sweep),
      titleOf: (key) => factorTitle(experiment, key),
      points: plotted,
      best: plotted[shown.findIndex(({ scenario }) => scenario === first.scenario)],
      colour,
      axis: { label: title, tickFormat },
      level: target.extreme ? undefined : (low + high) / 2,
      marked: 'a finalist',
      label: (value) => (target.kind === 'rate' ? `${Math.round(100 * value)}%` : compact(value, 3)),
    });
  };
  const countOf = (axis: number): number => new Set(points.map(({ swept }) => swept[axis])).size;
  const fixed = [...keys.keys()]
    .sort((a, b) => countOf(b) - countOf(a))
    .slice(2)
    .filter((axis) => countOf(axis) > 1);
  const whole = figureOf(title, points);
  if (!whole || is_sample || fixed.length === 0) return whole;
  const slice = points.filter(({ swept }) => fixed.every((axis) => swept[axis] === first.swept[axis]));
  const settings = describeValues(
    experiment.game,
    fixed.map((axis) => keys[axis]),
    fixed.map((axis) => first.swept[axis]),
  );
  return [figureOf(`${title}, when ${settings}`, slice), whole];
}

async function gamesOf(
  folder: FinishedFolder,
  experiment: Experiment,
  { candidates: [best], watch }: Tuned,
): Promise<Watchable[]> {
  const scenario = { ...scenarioOf(experiment, best.scenario), seed: watch.seed, runs: best.runs };
  const stored = await storedFramesIn(folder);
  return watch.games.map((game) => ({
    ...game,
    context: scenarioTitle(experiment, scenario),
    scenario,
    command: `formicary replay ${TUNED_FILE} ${game.run}${hasCode(scenario) ? ' --allow-code' : ''}`,
    stored: stored.find(({ run }) => run === game.run),
  }));
}
