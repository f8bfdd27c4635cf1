import { hasLoadedBoards } from '../experiment/experiment.js';
import { isExact, scenarioCount } from '../experiment/scenario.js';
import { counted, grouped } from '../input/words.js';
import { withInterval } from '../stats/phrases.js';
import { isMostlyUndecided } from '../stats/totals.js';
import { type Results, type ScenarioResult, summariesOf } from '../store/results.js';
import { table } from './table.js';

const MAX_ROWS = 30;
/** With more, a column for each would not fit a terminal. */
const MAX_SPECIES_COLUMNS = 4;

/** Who wins, in a table that fits a screen. */
export async function summaryTable(results: Results): Promise<string> {
  const { experiment } = results;
  const count = scenarioCount(experiment);
  const shown: ScenarioResult[] = [];
  for await (const result of results.scenarios()) if (shown.push(result) === MAX_ROWS) break;

  const notes = [
    isExact(shown[0].scenario) ? 'The figures are exact.' : 'In brackets: 95% intervals.',
    ...(hasLoadedBoards(experiment) ? ['They describe these boards only; boards.csv has each.'] : []),
    ...(count > shown.length ? [`These are the first ${shown.length} of ${grouped(count)} scenarios.`] : []),
  ];
  return `${count === 1 ? bySpecies(shown[0]) : byScenario(results, shown)}\n${notes.join(' ')}`;
}

function bySpecies(result: ScenarioResult): string {
  const summaries = summariesOf(result);
  const measures = ['win_rate', 'win_share', 'lead_rate', 'final_mean'] as const;
  const rows = result.scenario.species.map(({ name }, species) => [
    name,
    ...measures.map((measure) => withInterval(measure, summaries[species][measure])),
  ]);
  const [{ runs, undecided_rate, turns_mean }] = summaries;
  return [
    table([['species', 'wins', 'share of wins', 'leads at the end', 'final population'], ...rows]),
    '',
    `Of ${counted(runs, 'run')}, ${withInterval('undecided_rate', undecided_rate)} are undecided. ` +
      `A game lasts ${turns_mean.toFixed(1)} turns on average.`,
  ].join('\n');
}

function byScenario({ experiment }: Results, shown: readonly ScenarioResult[]): string {
  const [measure, verb] = shown.every(({ record }) => isMostlyUndecided(record.totals))
    ? (['lead_rate', 'leads'] as const)
    : (['win_rate', 'wins'] as const);
  const names = experiment.species.map(({ name }) => name);
  const hasRoom = names.length <= MAX_SPECIES_COLUMNS;
  const heading = [
    'scenario',
    ...experiment.sweep.map(({ key }) => key),
    ...(experiment.precision === null ? [] : ['runs']),
    ...(hasRoom ? names.map((name) => `${verb}: ${name}`) : [`most ${verb}`, 'its rate']),
    'undecided',
  ];
  const rows = shown.map((result) => {
    const { scenario } = result;
    const summaries = summariesOf(result);
    const rates = summaries.map((summary) => withInterval(measure, summary[measure]));
    const values = summaries.map((summary) => summary[measure].value ?? 0);
    const best = values.indexOf(Math.max(...values));
    return [
      scenario.number,
      ...scenario.swept,
      ...(experiment.precision === null ? [] : [grouped(summaries[0].runs)]),
      ...(hasRoom ? rates : [names[best], rates[best]]),
      withInterval('undecided_rate', summaries[0].undecided_rate),
    ];
  });
  return table([heading, ...rows]);
}
