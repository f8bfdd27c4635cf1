import { estimateIn } from '../experiment/estimates.js';
import { type Experiment, hasLoadedBoards, scenarioOf } from '../experiment/experiment.js';
import { isExact, type Scenario } from '../experiment/scenario.js';
import { counted, grouped } from '../input/words.js';
import { quartilesOf } from '../stats/distributions.js';
import { leadingFigure } from '../stats/leading-figure.js';
import {
  FINAL_MEAN,
  LEAD_RATE,
  type Measure,
  overAllRuns,
  UNDECIDED_RATE,
  usersMeasuresIn,
  WIN_RATE,
  WIN_SHARE,
} from '../stats/measures.js';
import { meanOf, sumsOf } from '../stats/totals.js';
import type { MainFigure, RunAnswer, ScenarioFigures } from '../studies/run/answer.js';
import { headingsOf } from '../wording/labels.js';
import { describeLengths, withInterval } from '../wording/numbers.js';
import { table } from './table.js';

/** With more, a column for each would not fit a terminal. */
const MAX_SPECIES_COLUMNS = 4;
const MAX_MEASURE_COLUMNS = 4;
const TOP_KEYS = 3;
const MOST_MEASURES = 6;

interface Row extends Omit<ScenarioFigures, 'scenario'> {
  readonly scenario: Scenario;
}

/** The leading figure and the user's measures, in tables that fit a screen. */
export function summaryTables(experiment: Experiment, { firstScenarios, balance }: RunAnswer): string {
  const { count } = experiment.design;
  const shown = firstScenarios.map((row) => ({ ...row, scenario: scenarioOf(experiment, row.scenario) }));
  const notes = [
    shown.every(({ scenario }) => isExact(scenario))
      ? 'The figures are exact.'
      : 'In brackets: 95% intervals.',
    ...(hasLoadedBoards(experiment) ? ['They describe these boards only; boards.csv has each.'] : []),
    ...(count > shown.length
      ? [
          `These are ${shown.at(-1)?.scenario.number === shown.length ? 'the first ' : ''}${shown.length} of ${grouped(count)} scenarios.`,
        ]
      : []),
  ];
  const { measure } = leadingFigure(experiment.measures, balance);
  const tables = count === 1 ? ofOneScenario(shown[0]) : ofScenarios(experiment, shown, measure);
  return `${tables.join('\n\n')}\n${notes.join(' ')}`;
}

function cell({ scenario, totals }: Row, measure: Measure, species = 0): string {
  return withInterval(measure.kind, estimateIn(scenario, totals, { measure, species }));
}

function ofOneScenario(row: Row): string[] {
  const { scenario, totals, lengths } = row;
  const species = scenario.species.map(({ name }, index) => [
    name,
    ...[WIN_RATE, WIN_SHARE, LEAD_RATE, FINAL_MEAN].map((measure) => cell(row, measure, index)),
  ]);
  const measures = usersMeasuresIn(scenario.measures).map((measure) => [
    measure.name,
    cell(row, measure),
    grouped(sumsOf(totals, { measure, species: 0 }).size),
  ]);
  return [
    table([['species', 'wins', 'share of wins', 'leads at the end', 'final population'], ...species]),
    ...(measures.length > 0
      ? [table([['measure', 'rate or mean', 'runs in which it is known'], ...measures])]
      : []),
    `Of ${counted(totals.runs, 'run')}, ${cell(row, UNDECIDED_RATE)} are undecided. ${describeLengths(lengths)}`,
  ];
}

function ofScenarios(experiment: Experiment, shown: readonly Row[], leading: Measure): string[] {
  const rate = overAllRuns(leading);
  const verb = headingsOf(rate).terminal;
  const names = experiment.species.map(({ name }) => name);
  const hasColumnEach = names.length <= MAX_SPECIES_COLUMNS;
  const withKeys = (heading: string[], cellsOf: (row: Row) => (string | number)[]): string =>
    table([
      ['scenario', ...experiment.sweep.map(({ key }) => key), ...heading],
      ...shown.map((row) => [row.scenario.number, ...row.scenario.swept, ...cellsOf(row)]),
    ]);

  const heading = [
    ...(experiment.precision === null ? [] : ['runs']),
    ...(hasColumnEach ? names.map((name) => `${verb}: ${name}`) : [`most ${verb}`, 'its rate']),
    'undecided',
    'turns: median, middle half',
  ];
  const winners = withKeys(heading, (row) => {
    const { totals, lengths } = row;
    const values = names.map((_, species) => meanOf(totals, rate, species) ?? 0);
    const best = values.indexOf(Math.max(...values));
    const [first, median, third] = quartilesOf(lengths);
    return [
      ...(experiment.precision === null ? [] : [grouped(totals.runs)]),
      ...(hasColumnEach
        ? names.map((_, species) => cell(row, rate, species))
        : [names[best], cell(row, rate, best)]),
      cell(row, UNDECIDED_RATE),
      `${median}, ${first}–${third}`,
    ];
  });
  const measures = usersMeasuresIn(experiment.measures);
  const tables = [winners];
  for (let first = 0; first < measures.length; first += MAX_MEASURE_COLUMNS) {
    const group = measures.slice(first, first + MAX_MEASURE_COLUMNS);
    const headings = group.map(({ name }) => name);
    tables.push(withKeys(headings, (row) => group.map((measure) => cell(row, measure))));
  }
  return tables;
}

/** The keys that matter most to each measure. Empty where the folder has no effects. */
export function effectsTable(figures: readonly MainFigure[]): string {
  const [{ effects: leading }] = figures;
  if (leading.length === 0) return '';
  const known = figures.filter(({ finding }) => finding).slice(0, MOST_MEASURES);
  if (known.length === 0) return `No effects are known for ${leading[0].measure}: ${leading[0].reason}.`;
  const rows = known.flatMap(({ effects }) =>
    effects
      .slice(0, TOP_KEYS)
      .map(({ measure, key, alone, total }, rank) => [
        rank === 0 ? measure : '',
        key,
        withInterval('rate', total),
        withInterval('rate', alone),
      ]),
  );
  return `${table([['measure', 'keys that matter most', 'total', 'alone'], ...rows])}
Shares of the measure's variance over the sweep, with and without interactions. effects.csv has them all.`;
}
