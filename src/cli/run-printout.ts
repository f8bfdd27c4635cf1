import type { Experiment } from '../experiment/experiment.js';
import { describeSettings } from '../experiment/sweep-design.js';
import { counted, grouped, listed } from '../input/words.js';
import type { Run } from '../jobs/run.js';
import type { Gate } from '../studies/run/expect.js';
import { duration } from '../wording/numbers.js';
import { runSentences } from '../wording/run/answer.js';
import { describeCheck, describeEmptiness, describeLoops, describePrecision } from '../wording/run/notes.js';
import { print, printSentences } from './output.js';
import { effectsTable, summaryTables } from './run-tables.js';

const LISTED_CHECKS = 50;

export function printRun({ results, answer }: Run): void {
  const { experiment } = results.withHeadline();
  if (answer.balance.isHeadline) printSentences(['', runSentences(experiment, answer)[0]]);
  print(`\n${summaryTables(experiment, answer)}\n`);
  for (const text of [
    describeEmptiness(experiment, answer),
    describeLoops(experiment, answer),
    effectsTable(answer.mainFigures),
  ])
    if (text) print(`${text}\n`);
  const precision = describePrecision(experiment, answer);
  if (precision.length > 0) printSentences([...precision, '']);
  const { holds, checks } = answer.expectations;
  if (!holds) printUnmet(experiment, answer.expectations);
  else if (checks > 0) print(`Every expectation holds (${counted(checks, 'check')}).\n`);
}

export function describeEffort(
  { results, effort: { played, reused, engines } }: Run,
  seconds: number,
): string {
  if (played + reused === 0) return 'These results were already there, so nothing was played.';
  const earlier = (results.manifest.runs ?? 0) - played - reused;
  const where = `on the ${listed([...engines].sort(), 'and')} engine${engines.size > 1 ? 's' : ''}`;
  const parts = [
    played > 0 ? `Played ${counted(played, 'run')} in ${duration(seconds)} ${where}` : 'Played no runs',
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
