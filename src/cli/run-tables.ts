import { estimateIn } from '../experiment/estimates.js';
import { type Experiment, hasLoadedBoards, scenarioOf } from '../experiment/experiment.js';
import { figureKey } from '../experiment/figure-names.js';
import type { Scenario } from '../experiment/scenario.js';
import { grouped } from '../input/words.js';
import { quartilesOf } from '../stats/distributions.js';
import { leadingFigure } from '../stats/leading-figure.js';
import {
  FINAL_MEAN,
  type Figure,
  isBuiltIn,
  LEAD_RATE,
  type Measure,
  overAllRuns,
  SURVIVAL_RATE,
  UNDECIDED_RATE,
  usersMeasuresIn,
  WIN_RATE,
  WIN_SHARE,
} from '../stats/measures.js';
import { meanOf, sumsOf } from '../stats/totals.js';
import type { MainFigure, RunAnswer, ScenarioFigures } from '../studies/run/answer.js';
import { headingsOf } from '../wording/labels.js';
import { withInterval } from '../wording/numbers.js';
import { fileByLevel, levelTables, MAX_SPECIES_COLUMNS } from './level-tables.js';
import { rowLimit } from './screen.js';
import { figureCell, isSplit, type Rows, table } from './table.js';

const MAX_MEASURE_COLUMNS = 4;
const ROWS_ON_SCREEN = 16;
const TOP_KEYS = 3;
const MOST_MEASURES = 6;

interface Row extends Omit<ScenarioFigures, 'scenario'> {
  readonly scenario: Scenario;
}

interface Column {
  readonly heading: string;
  cell(row: Row): string;
}

const RUNS: Column = { heading: 'runs', cell: ({ totals }) => grouped(totals.runs) };

const LENGTHS: Column = {
  heading: 'turns: median, middle half',
  cell({ lengths }) {
    const [first, median, third] = quartilesOf(lengths);
    return `${median}, ${first}–${third}`;
  },
};

type Shown = AsyncIterable<ScenarioFigures> | Iterable<ScenarioFigures>;

/** The leading figure and the user's measures, for the scenarios that are `shown`. */
export async function summaryTables(
  experiment: Experiment,
  answer: RunAnswer,
  shown: Shown = answer.firstScenarios,
): Promise<string> {
  const { balance, firstScenarios } = answer;
  const tables =
    experiment.design.count === 1
      ? ofOneScenario({ ...firstScenarios[0], scenario: scenarioOf(experiment, 1) }, answer)
      : await ofScenarios(experiment, shown, answer);
  const notes = [
    balance.verdicts.every(({ isExact }) => isExact)
      ? 'The figures are exact.'
      : 'In brackets: 95% intervals.',
    hasLoadedBoards(experiment) && `They describe these boards only; ${fileByLevel(answer)} has each.`,
  ];
  return `${[...tables, ...levelTables(experiment, answer)].join('\n\n')}\n${notes.filter(Boolean).join(' ')}`;
}

function cell({ scenario, totals }: Row, measure: Measure, species = 0): string {
  return figureCell(measure.kind, estimateIn(scenario, totals, { measure, species }));
}

function ofOneScenario(row: Row, { balance, hasWins, hasCreatures }: RunAnswer): string[] {
  const { scenario, totals } = row;
  const columns: [string, Measure][] = hasWins
    ? [
        ['wins', WIN_RATE],
        ['share of wins', WIN_SHARE],
        ['leads at the end', LEAD_RATE],
      ]
    : [['survives', SURVIVAL_RATE]];
  // Sides that only choose have no population to tell of.
  if (scenario.game.mayChoose && !hasCreatures) columns.splice(2);
  else columns.push(['final population', FINAL_MEAN]);
  const species = scenario.species.map(({ name }, index) => [
    name,
    ...columns.map(([, measure]) => cell(row, measure, index)),
  ]);
  const measures = usersMeasuresIn(scenario.measures)
    .sort((a, b) => Number(b.name === balance.basis) - Number(a.name === balance.basis))
    .map((measure) => [
      measure.name,
      cell(row, measure),
      grouped(sumsOf(totals, { measure, species: 0 }).size),
    ]);
  const tables = [
    [['species', ...columns.map(([heading]) => heading)], ...species],
    [['measure', 'rate or mean', 'runs in which it is known'], ...measures],
  ].filter((rows) => rows.length > 1);
  return (isBuiltIn(balance.basis) ? tables : tables.reverse()).map(table);
}

async function ofScenarios(
  experiment: Experiment,
  shown: Shown,
  { balance, hasWins }: RunAnswer,
): Promise<string[]> {
  const leading = leadingFigure(experiment.measures, balance);
  const columnOf = (figure: Figure): Column => ({
    heading: figureKey(experiment, figure),
    cell: (row) => cell(row, figure.measure, figure.species),
  });
  const measures = [
    ...(leading.isHeadline ? [columnOf(leading)] : []),
    ...usersMeasuresIn(experiment.measures)
      .filter((measure) => measure !== leading.measure)
      .map((measure) => columnOf({ measure, species: 0 })),
  ];
  const groups: Column[][] = [];
  while (measures.length > 0) groups.push(measures.splice(0, MAX_MEASURE_COLUMNS));
  const undecided = hasWins
    ? [{ ...columnOf({ measure: UNDECIDED_RATE, species: 0 }), heading: 'undecided' }]
    : [];
  if (!leading.isHeadline)
    groups.unshift([...bySpecies(experiment, overAllRuns(leading.measure)), ...undecided, LENGTHS]);
  else if (hasWins) groups.push([...bySpecies(experiment, WIN_RATE), ...undecided, LENGTHS]);
  else groups[groups.length - 1].push(LENGTHS);
  if (experiment.precision !== null) groups[0].unshift(RUNS);
  const labels = ['scenario', ...experiment.sweep.map(({ key }) => key)];
  const tables = groups.map((columns): Rows[number][] => [
    [...labels, ...columns.map(({ heading }) => heading)],
  ]);
  for await (const figures of shown) {
    const row = { ...figures, scenario: scenarioOf(experiment, figures.scenario) };
    for (const [index, columns] of groups.entries())
      tables[index].push([
        figures.scenario,
        ...row.scenario.swept,
        ...columns.map((column) => column.cell(row)),
      ]);
  }
  // A screen gets as many tables as fit, and the lengths are not worth one of their own.
  const most = Math.max(Math.floor(rowLimit(ROWS_ON_SCREEN) / tables[0].length), 1);
  return tables
    .slice(0, most)
    .map((rows, index) =>
      table(groups[index].at(-1) === LENGTHS && isSplit(rows) ? rows.map((row) => row.slice(0, -1)) : rows),
    );
}

/** A column for each species or, if there are many, the best of them. */
function bySpecies({ species }: Experiment, rate: Measure): Column[] {
  const verb = headingsOf(rate).terminal;
  if (species.length <= MAX_SPECIES_COLUMNS) {
    return species.map(({ name }, index) => ({
      heading: `${verb}: ${name}`,
      cell: (row) => cell(row, rate, index),
    }));
  }
  const bestIn = ({ totals }: Row): number => {
    const values = species.map((_, index) => meanOf(totals, rate, index) ?? 0);
    return values.indexOf(Math.max(...values));
  };
  return [
    { heading: `most ${verb}`, cell: (row) => species[bestIn(row)].name },
    { heading: 'its rate', cell: (row) => cell(row, rate, bestIn(row)) },
  ];
}

/** The keys that matter most to each measure. Empty where the folder has no effects. */
export function effectsTable(figures: readonly MainFigure[]): string {
  const leading = figures.find(({ effects }) => effects.length > 0)?.effects;
  if (!leading) return '';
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
