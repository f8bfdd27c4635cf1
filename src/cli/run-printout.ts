import type { Experiment } from '../experiment/experiment.js';
import { describeSettings } from '../experiment/sweep-design.js';
import { counted, grouped, listed } from '../input/words.js';
import type { Run } from '../jobs/run.js';
import { isBuiltIn } from '../stats/measures.js';
import type { Results } from '../store/results.js';
import { figuresIn, type RunAnswer, type ScenarioFigures } from '../studies/run/answer.js';
import type { Gate } from '../studies/run/expect.js';
import { duration } from '../wording/numbers.js';
import { runWording } from '../wording/run/answer.js';
import { describeCheck, describePrecision } from '../wording/run/notes.js';
import { print, printSentences } from './output.js';
import { effectsTable, summaryTables } from './run-tables.js';
import { columnsOf, rowLimit } from './screen.js';

const LISTED_CHECKS = 50;
export const SCENARIOS_ON_SCREEN = 12;

export async function printRun(run: Run): Promise<void> {
  const { answer } = run;
  const results = run.results.withHeadline();
  const { experiment } = results;
  const { sentences, notes } = runWording(experiment, answer);
  const { count } = experiment.design;
  const isCut = count > rowLimit(SCENARIOS_ON_SCREEN);
  printSentences(['', ...sentences]);
  print(`\n${await summaryTables(experiment, answer, rowsOf(results, answer, isCut))}`);
  if (isCut)
    print(
      `These are the ${answer.telling.length} most telling of ${grouped(count)} scenarios. ${fileOf(answer)} has them all.`,
    );
  // On a screen, the answer has said what matters most, and the page has the rest.
  const effects = columnsOf() === Infinity && effectsTable(answer.mainFigures);
  print(effects ? `\n${effects}\n` : '');
  if (notes.length > 0) printSentences([notes.join(' '), '']);
  const precision = describePrecision(experiment, answer);
  if (precision.length > 0) printSentences([...precision, '']);
  const { holds, checks } = answer.expectations;
  if (!holds) printUnmet(experiment, answer.expectations);
  else if (checks > 0) print(`Every expectation holds (${counted(checks, 'check')}).\n`);
}

async function* rowsOf(results: Results, answer: RunAnswer, isCut: boolean): AsyncGenerator<ScenarioFigures> {
  if (isCut) {
    const resultAt = await results.index();
    for (const number of answer.telling) yield figuresIn(await resultAt(number));
  } else if (answer.firstScenarios.length === results.experiment.design.count) yield* answer.firstScenarios;
  else for await (const result of results.scenarios()) yield figuresIn(result);
}

function fileOf({ balance }: RunAnswer): string {
  return isBuiltIn(balance.basis) ? 'summary.csv' : 'measures.csv';
}

export function describeEffort(
  { results, effort: { played, reused, engines } }: Run,
  seconds: number,
): string {
  if (played + reused === 0) return 'These results were already there, so nothing was played.';
  const earlier = (results.manifest.runs ?? 0) - played - reused;
  const names = listed([...engines].sort(), 'and');
  const where = results.experiment.game.code ? '' : ` on the ${names} engine${engines.size > 1 ? 's' : ''}`;
  const parts = [
    played > 0 ? `Played ${counted(played, 'run')} in ${duration(seconds)}${where}` : 'Played no runs',
    reused > 0 && `reusing ${grouped(reused)}`,
    earlier > 0 && `resuming after ${grouped(earlier)}`,
  ];
  return `${parts.filter(Boolean).join(', ')}.`;
}

function printUnmet(experiment: Experiment, { checks, unmet }: Gate): void {
  const { sweep } = experiment;
  print(`Expectations not met: ${grouped(unmet.length)} of ${counted(checks, 'check')}.`);
  for (const check of unmet.slice(0, LISTED_CHECKS)) {
    const where =
      sweep.length > 0 ? `scenario ${check.scenario} (${describeSettings(sweep, check.swept)}): ` : '';
    printSentences([`  ${where}${describeCheck(check, experiment)}`]);
  }
  print(unmet.length > LISTED_CHECKS ? `  and ${grouped(unmet.length - LISTED_CHECKS)} more\n` : '');
}
