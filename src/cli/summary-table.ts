import { estimateIn } from '../experiment/estimates.js';
import { hasLoadedBoards } from '../experiment/experiment.js';
import { isExact } from '../experiment/scenario.js';
import { counted, grouped } from '../input/words.js';
import { quartilesOf } from '../stats/distributions.js';
import {
  FINAL_MEAN,
  LEAD_RATE,
  type Measure,
  UNDECIDED_RATE,
  usersMeasuresIn,
  WIN_RATE,
  WIN_SHARE,
} from '../stats/measures.js';
import { describeLengths, withInterval } from '../stats/phrases.js';
import { meanOf, sumsOf } from '../stats/totals.js';
import type { Results, ScenarioResult } from '../store/results.js';
import { type Basis, rateFor } from '../studies/run/verdict.js';
import { table } from './table.js';

const MAX_ROWS = 30;
/** With more, a column for each would not fit a terminal. */
const MAX_SPECIES_COLUMNS = 4;
const MAX_MEASURE_COLUMNS = 4;

const VERBS: Record<Basis, string> = {
  win_share: 'wins',
  win_rate: 'wins',
  lead_rate: 'leads',
  survival_rate: 'survives',
};

/** Who wins, and the user's measures, in tables that fit a screen. */
export async function summaryTable(results: Results, basis: Basis): Promise<string> {
  const { experiment } = results;
  const { count } = experiment.design;
  const shown: ScenarioResult[] = [];
  for await (const result of results.scenarios()) if (shown.push(result) === MAX_ROWS) break;

  const notes = [
    shown.every(({ scenario }) => isExact(scenario))
      ? 'The figures are exact.'
      : 'In brackets: 95% intervals.',
    ...(hasLoadedBoards(experiment) ? ['They describe these boards only; boards.csv has each.'] : []),
    ...(count > shown.length ? [`These are the first ${shown.length} of ${grouped(count)} scenarios.`] : []),
  ];
  const tables = count === 1 ? ofOneScenario(shown[0]) : ofScenarios(results, shown, basis);
  return `${tables.join('\n\n')}\n${notes.join(' ')}`;
}

function cell({ scenario, record }: ScenarioResult, measure: Measure, species = 0): string {
  return withInterval(measure.kind, estimateIn(scenario, record.totals, { measure, species }));
}

function ofOneScenario(result: ScenarioResult): string[] {
  const { scenario, record } = result;
  const species = scenario.species.map(({ name }, index) => [
    name,
    ...[WIN_RATE, WIN_SHARE, LEAD_RATE, FINAL_MEAN].map((measure) => cell(result, measure, index)),
  ]);
  const measures = usersMeasuresIn(scenario.measures).map((measure) => [
    measure.name,
    cell(result, measure),
    grouped(sumsOf(record.totals, { measure, species: 0 }).size),
  ]);
  return [
    table([['species', 'wins', 'share of wins', 'leads at the end', 'final population'], ...species]),
    ...(measures.length > 0
      ? [table([['measure', 'rate or mean', 'runs in which it is known'], ...measures])]
      : []),
    `Of ${counted(record.totals.runs, 'run')}, ${cell(result, UNDECIDED_RATE)} are undecided. ${describeLengths(record.distributions.lengths)}`,
  ];
}

function ofScenarios({ experiment }: Results, shown: readonly ScenarioResult[], basis: Basis): string[] {
  const [rate, verb] = [rateFor(basis), VERBS[basis]];
  const names = experiment.species.map(({ name }) => name);
  const hasRoom = names.length <= MAX_SPECIES_COLUMNS;
  const withKeys = (heading: string[], cellsOf: (result: ScenarioResult) => (string | number)[]): string =>
    table([
      ['scenario', ...experiment.sweep.map(({ key }) => key), ...heading],
      ...shown.map((result) => [result.scenario.number, ...result.scenario.swept, ...cellsOf(result)]),
    ]);

  const heading = [
    ...(experiment.precision === null ? [] : ['runs']),
    ...(hasRoom ? names.map((name) => `${verb}: ${name}`) : [`most ${verb}`, 'its rate']),
    'undecided',
    'turns: median, middle half',
  ];
  const winners = withKeys(heading, (result) => {
    const { totals, distributions } = result.record;
    const values = names.map((_, species) => meanOf(totals, rate, species) ?? 0);
    const best = values.indexOf(Math.max(...values));
    const [first, median, third] = quartilesOf(distributions.lengths);
    return [
      ...(experiment.precision === null ? [] : [grouped(totals.runs)]),
      ...(hasRoom
        ? names.map((_, species) => cell(result, rate, species))
        : [names[best], cell(result, rate, best)]),
      cell(result, UNDECIDED_RATE),
      `${median}, ${first}–${third}`,
    ];
  });
  const measures = usersMeasuresIn(experiment.measures);
  const groups = Array.from({ length: Math.ceil(measures.length / MAX_MEASURE_COLUMNS) }, (_, group) =>
    measures.slice(group * MAX_MEASURE_COLUMNS, (group + 1) * MAX_MEASURE_COLUMNS),
  );
  return [
    winners,
    ...groups.map((group) =>
      withKeys(
        group.map(({ name }) => name),
        (result) => group.map((measure) => cell(result, measure)),
      ),
    ),
  ];
}
