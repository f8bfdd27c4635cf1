import { type Experiment, plannedRuns } from '../experiment/experiment.js';
import { counted, grouped } from '../input/words.js';
import { type Watcher, type WatchOptions, watchExperiment } from '../jobs/watch/watch.js';
import type { RunAnswer } from '../studies/run/answer.js';
import { runWording } from '../wording/run/answer.js';
import { queueUrl } from './command.js';
import { printComparison } from './comparison.js';
import { Interrupted, STOP_SIGNALS } from './exit.js';
import { note, noteError, print, printFolder, printSentences, warn } from './output.js';
import { progressBar } from './progress.js';
import { describeEffort, printRun, SCENARIOS_ON_SCREEN } from './run-printout.js';
import { summaryTables } from './run-tables.js';
import { rowLimit } from './screen.js';

const WAITING = 'Watching for a save. Ctrl-C stops.';

export function watch(file: string, args: Omit<WatchOptions, 'signal'>): Promise<never> {
  const { out, overwrite, workers, engine, turnSeconds, seed, runs, set } = args;
  const controller = new AbortController();
  for (const signal of STOP_SIGNALS)
    process.once(signal, () => controller.abort(new Interrupted('stopped watching.')));
  const bar = progressBar('runs');
  const clearing =
    <Values extends unknown[], Result>(show: (...values: Values) => Result) =>
    (...values: Values): Result => {
      bar.hide();
      return show(...values);
    };
  const watcher: Watcher = {
    saved: clearing((isAbandoned) =>
      note(
        `\n──── ${new Date().toTimeString().slice(0, 8)}  Saved${isAbandoned ? ', so the play in hand is abandoned' : ''}. Playing again.`,
      ),
    ),
    firstAnswer: clearing(printFirstAnswer),
    slow: clearing(() => note('The first runs are still being played.')),
    answer: clearing((run, seconds) => {
      note(describeEffort(run, seconds));
      return printRun(run);
    }),
    compared: clearing((comparison, sides) => printComparison(comparison, sides, true)),
    notComparable: clearing(({ message }) =>
      print(`These results cannot be compared with those before: ${message}\n`),
    ),
    unchanged: clearing(() =>
      print('Nothing that decides the runs has changed, so these are the same results.\n'),
    ),
    finished: clearing((folder) => {
      printFolder(folder);
      note(WAITING);
    }),
    failed: clearing((error) => {
      noteError(error);
      note(WAITING);
    }),
  };
  const options: WatchOptions = {
    ...{ out, overwrite, workers, engine, turnSeconds, seed, runs, set },
    queue: queueUrl(args.queue),
    signal: controller.signal,
    onWarning: clearing(warn),
    onProgress: ({ runsPlayed, runsPlanned }) => bar.show(runsPlayed, runsPlanned),
  };
  return watchExperiment(file, options, watcher).finally(() => bar.hide());
}

async function printFirstAnswer(experiment: Experiment, answer: RunAnswer): Promise<void> {
  const played = answer.firstScenarios.reduce((sum, { totals }) => sum + totals.runs, 0);
  const planned = `${experiment.precision === null ? '' : 'up to '}${counted(plannedRuns(experiment), 'run')}`;
  const { count } = experiment.design;
  const shown = answer.firstScenarios.slice(0, rowLimit(SCENARIOS_ON_SCREEN));
  const some = shown.length < count ? `, for ${shown.length} of ${grouped(count)} scenarios` : '';
  const tables = await summaryTables(experiment, { ...answer, ladder: null }, shown);
  print(`\nA first answer, from the first ${grouped(played)} of ${planned}${some}:\n`);
  if (answer.firstScenarios.length === count)
    printSentences([...runWording(experiment, answer).sentences, '']);
  print(`${tables}\n`);
}
