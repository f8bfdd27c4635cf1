import * as Plot from '@observablehq/plot';
import { isExact, type Scenario } from '../../experiment/scenario.js';
import {
  FINAL_MEAN,
  isBuiltIn,
  type Measure,
  SURVIVAL_RATE,
  TURNS_MEAN,
  usersMeasuresIn,
  WIN_RATE,
} from '../../stats/measures.js';
import { rateOf } from '../../stats/summary.js';
import { percent } from '../../wording/numbers.js';
import {
  type BandPoint,
  bandedCurve,
  bandedLine,
  type Canvas,
  compact,
  draw,
  RATE_AXIS,
  wholeOnly,
  wholePercent,
} from '../charts/plot.js';
import { figure } from '../components.js';
import { shortened } from '../fit-text.js';
import { type Content, type Html, html } from '../html.js';
import { colourOf, lineKey, lineLegend, NEUTRAL } from '../species-style.js';
import type { Bin, ChartData } from './chart-data.js';
import { choiceCharts } from './choice-charts.js';
import type { Details, RunData } from './data.js';
import { mapCharts } from './map-charts.js';
import { measureChart } from './measure-charts.js';
import { seriesCharts } from './series-charts.js';

const RUNNING = { colour: 'var(--ink)', dashes: '6 4' };
const NO_WINNER = { colour: NEUTRAL, dashes: '2 3' };

export interface ScenarioView {
  readonly page: RunData;
  readonly scenario: Scenario;
  readonly data: Details;
  readonly runs: number;
  readonly canvas: Canvas;
}

/** The leading figure's chart comes first. Each leaves itself out where it does not apply. */
export function scenarioCharts(view: ScenarioView): Html {
  const { page, scenario, data, canvas } = view;
  const spreads = usersMeasuresIn(scenario.measures).map((measure) => ({
    shows: measure,
    chart: measureChart(measure, data.measures[measure.name], canvas),
  }));
  const hasCounts =
    data.sums.some(({ mean, most = mean }) => most.some((sum) => sum > 0)) &&
    !(page.leading.isHeadline && !isBuiltIn(page.leading.measure.name) && areSteady(data));
  const ofCounts = (chartOf: (view: ScenarioView) => Content): Content => hasCounts && chartOf(view);
  const usual = [
    { shows: WIN_RATE, chart: standing(view) },
    { shows: SURVIVAL_RATE, chart: ofCounts(survival) },
    { chart: ofCounts(population) },
    { chart: decisions(view) },
    { shows: TURNS_MEAN, chart: lengths(view) },
    { shows: FINAL_MEAN, chart: ofCounts(finals) },
  ];
  const choices = { chart: choiceCharts(scenario, data.choices, page.hasWins, canvas) };
  const own = [
    { chart: seriesCharts(page, data, canvas) },
    { chart: mapCharts(scenario, data.maps ?? [], canvas) },
    ...spreads,
  ];
  const charts: { shows?: Measure; chart: Content }[] = isBuiltIn(page.leading.measure.name)
    ? [choices, ...usual, ...own]
    : [...own, choices, ...usual];
  const leads = ({ shows }: { shows?: Measure }): number =>
    Number(page.leading.isHeadline && shows?.name === page.leading.measure.name);
  return html`<div class="pair">${charts.sort((a, b) => leads(b) - leads(a)).map(({ chart }) => chart)}</div>`;
}

/** Whether no species' mean count ever changes, so that its charts would say nothing. */
function areSteady({ sums }: ChartData): boolean {
  return sums.every(({ mean }) => mean.length > 2 && mean.every((sum) => sum === mean[0]));
}

/** Games stop once they are won, so a survival curve would keep alive for ever a winner that was about to starve. */
function standing(view: ScenarioView): Content {
  const { scenario, data, runs } = view;
  if (!data.standing) return false;
  const { running, won = [] } = data.standing;
  const rest = running.map((count, point) => won.reduce((left, wins) => left - wins[point], runs - count));
  const others = [
    { ...RUNNING, name: 'still running', counts: running },
    { ...NO_WINNER, name: won.length > 0 ? 'ended with no winner' : 'ended', counts: rest },
  ].filter(({ counts }) => counts === running || counts.some((count) => count > 0));
  const chart = byTurn(view, 'How the games stand', { ...RATE_AXIS, label: 'Games' }, [
    others.map(({ counts, colour, dashes }) => bandedCurve(ratesOf(counts, view), colour, dashes)),
    won.map((wins, species) => bandedLine(ratesOf(wins, view), species, won.length)),
  ]);
  const legend = lineLegend(
    won.map((_, species) => `won by ${scenario.species[species].name}`),
    others.map(({ colour, dashes, name }) => lineKey(colour, dashes, name)),
  );
  const unknown = won.length > 0 ? '' : ' These results do not record when each side won.';
  return figure('How the games stand', [legend, chart], `After each turn. ${bandsOf(scenario)}${unknown}`);
}

function survival(view: ScenarioView): Content {
  const { scenario } = view;
  const { alive } = view.data;
  if (!alive) return false;
  const marks = alive.map((counts, species) => bandedLine(ratesOf(counts, view), species, alive.length));
  const chart = byTurn(view, 'Survival', { ...RATE_AXIS, label: 'Games in which it is alive' }, marks);
  return figure('Survival', [legendOf(scenario), chart], `${bandsOf(scenario)} ${afterTheEnd(view)}`);
}

function population(view: ScenarioView): Html {
  const { scenario, data, runs } = view;
  const every = view.page.experiment.output.curve_every;
  const { turns, sums } = data;
  const marks = sums.map(({ mean, least, most }, species) => {
    const points = turns.map((last, span) => ({
      x: least ? (last + Math.min((turns[span - 1] ?? 0) + every, last)) / 2 : last,
      value: mean[span] / runs,
      low: least && least[span] / runs,
      high: most && most[span] / runs,
    }));
    return bandedLine(points, species, sums.length);
  });
  const highest = Math.max(...sums.map(({ mean, most = mean }) => Math.max(...most)));
  const y = { label: 'Mean creatures', domain: [0, Math.max(highest / runs, 1)], grid: true, ticks: 5 };
  const chart = byTurn(
    view,
    'Mean population',
    { ...y, nice: true, tickFormat: (mean: number) => compact(mean) },
    marks,
  );
  const caption = `The mean is over all games. ${afterTheEnd(view)}${thinningOf(data, every)}`;
  return figure('Population', [legendOf(scenario), chart], caption);
}

function thinningOf({ turns, sums }: ChartData, every: number): string {
  const missed = 'so a cycle shorter than the gaps is missed or distorted';
  if (every > 1) return ` Counts were taken every ${every} turns, ${missed}.`;
  if (sums[0].least)
    return ' Later turns are drawn several at a time: the line is their mean, and the shade their range.';
  return turns.length > turns[turns.length - 1]
    ? ''
    : ` Without population.csv only some turns are drawn, ${missed}.`;
}

function decisions(view: ScenarioView): Content {
  const { decided } = view.data;
  if (!decided || !view.page.hasWins) return false;
  const title = 'When games were decided';
  return figure(
    title,
    decided.flat().length > 0
      ? bySpecies(view, title, 'Deciding turn', decided)
      : html`<p>No game was decided.</p>`,
    'By winner, as a share of all games. The scale stretches small shares.',
  );
}

function lengths({ page, scenario, data, runs, canvas }: ScenarioView): Content {
  const isFixed = (scenario.until === 'last_turn' || !page.hasWins) && data.lengths.length === 1;
  if (isFixed && page.leading.measure.name !== TURNS_MEAN.name) return false;
  const chart = draw(canvas, 'Distribution of game length', {
    height: 240,
    x: { label: 'Turns played', domain: extentOf(data.lengths), tickFormat: wholeOnly },
    y: { label: 'Games', grid: true, ticks: 5, nice: true, tickFormat: wholePercent },
    marks: [bars(data.lengths, runs, NEUTRAL), Plot.ruleY([0])],
  });
  const limit =
    data.turns[data.turns.length - 1] === scenario.turns
      ? 'Games that reach the last turn pile up at the right.'
      : 'Every game ended before the last turn.';
  return figure('Game length', chart, `${data.lengthsInWords} ${limit}`);
}

function finals(view: ScenarioView): Html {
  return figure(
    'Final population',
    bySpecies(view, 'Distribution of final population', 'Creatures at the end', view.data.finals),
    'The bar at 0 is dying out. The scale stretches small shares, so that a second hump shows.',
  );
}

/** A histogram for each species, one above the other. */
function bySpecies(
  { scenario, runs, canvas }: ScenarioView,
  description: string,
  label: string,
  histograms: readonly (readonly Bin[])[],
): Html {
  const names = shortened(
    scenario.species.map(({ name }) => name),
    canvas.width - 100,
  );
  const top = histograms.flat().some(([, , count]) => count > runs / 6) ? 1 : 0.2;
  return draw(canvas, description, {
    height: Math.max(240, 54 + 56 * names.length),
    x: { label, domain: extentOf(histograms.flat()), tickFormat: wholeOnly },
    y: {
      ...RATE_AXIS,
      type: 'sqrt',
      label: 'Games',
      domain: [0, top],
      ticks: (names.length > 2 ? [0.1, 0.5] : [0, 0.1, 0.5, 1]).map((share) => share * top),
    },
    fy: { axis: null, domain: [...names.keys()], padding: 0.18 },
    marks: [
      histograms.map((bins, species) => bars(bins, runs, colourOf(species), species)),
      Plot.ruleY([0]),
      Plot.text(names, {
        fy: (_: string, species: number) => species,
        frameAnchor: 'top',
        dy: 3,
        stroke: 'var(--paper)',
        fill: 'currentColor',
        fontWeight: 600,
      }),
    ],
  });
}

function ratesOf(counts: readonly number[], { scenario, data, runs }: ScenarioView): BandPoint[] {
  return data.turns.map((x, point) => ({ x, ...rateOf(counts[point], runs, isExact(scenario)) }));
}

function bandsOf(scenario: Scenario): string {
  return isExact(scenario) ? 'The figures are exact.' : 'Bands are 95% intervals.';
}

function bars(bins: readonly Bin[], runs: number, fill: string, facet?: number): Plot.Markish {
  const width = Math.max(...bins.map(([from, to]) => to - from + 1));
  return Plot.rectY(bins, {
    x1: ([, to]: Bin) => to + 0.5 - width,
    x2: ([, to]: Bin) => to + 0.5,
    y: ([, , count]: Bin) => count / runs,
    title: ([from, to, count]: Bin) => `${from === to ? from : `${from}–${to}`}: ${percent(count / runs)}`,
    ...(facet !== undefined && { fy: () => facet }),
    fill,
    insetRight: 0.5,
  });
}

function extentOf(bins: readonly Bin[]): number[] {
  const width = Math.max(...bins.map(([from, to]) => to - from + 1));
  return [0.5 - width, Math.max(...bins.map(([, to]) => to), 5) + 0.5];
}

function byTurn(
  { data, canvas }: ScenarioView,
  title: string,
  y: Plot.ScaleOptions,
  marks: Plot.Markish[],
): Html {
  const x = {
    label: 'Turn',
    domain: [0, Math.max(data.turns[data.turns.length - 1], 1)],
    tickFormat: wholeOnly,
  };
  return draw(canvas, `${title} by turn`, { height: 280, x, y, marks });
}

function legendOf({ species }: Scenario): Html {
  return lineLegend(species.map(({ name }) => name));
}

function afterTheEnd({ page, scenario }: ScenarioView): string {
  return scenario.until === 'decided' || !page.hasWins
    ? 'A game that has ended keeps its last counts.'
    : 'Games play on after they are decided.';
}
