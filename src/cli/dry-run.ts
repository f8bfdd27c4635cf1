import { scenarioOf } from '../experiment/experiment.js';
import type { LoadedExperiment } from '../experiment/load.js';
import { counted, grouped, inBytes, visible } from '../input/words.js';
import type { JobOptions, ReuseOptions } from '../jobs/options.js';
import { previewRun } from '../jobs/preview.js';
import { duration } from '../wording/numbers.js';
import { typedCommand } from './job.js';
import { print, printJson, printSentences, printUnwrapped, warn } from './output.js';
import { rowLimit } from './screen.js';
import { table } from './table.js';

const LISTED_SCENARIOS = 8;
const STATES = { new: '', finished: ' (finished already)', unfinished: ' (unfinished, and would resume)' };

export async function dryRun(
  loaded: LoadedExperiment,
  args: JobOptions & ReuseOptions & { json?: boolean },
): Promise<void> {
  const { experiment } = loaded;
  const preview = await previewRun(loaded, { ...args, command: typedCommand(), onWarning: warn });
  if (args.json) return printJson(preview);
  const { count } = experiment.design;
  const scenarios = Array.from({ length: Math.min(count, rowLimit(LISTED_SCENARIOS)) }, (_, index) =>
    scenarioOf(experiment, index + 1),
  );
  print(
    table([
      ['scenario', ...experiment.sweep.map(({ key }) => key), 'runs'],
      ...scenarios.map(({ number, swept, runs }) => [number, ...swept, grouped(runs)]),
    ]),
  );
  if (count > scenarios.length) print(`and ${grouped(count - scenarios.length)} more`);
  const runs = `${experiment.precision === null ? '' : 'at most '}${counted(preview.runs, 'run')}`;
  const reused = preview.runs_reused > 0 ? `, of which ${grouped(preview.runs_reused)} would be reused` : '';
  printSentences([
    '',
    `${experiment.game.title}: ${counted(count, 'scenario')}, ${runs}${reused}`,
    `Estimated time: ${duration(preview.seconds)} on ${counted(preview.workers, 'worker')}`,
    `Estimated disk space: ${inBytes(preview.bytes)}`,
  ]);
  printUnwrapped(visible(`Results would be in ${preview.folder}${STATES[preview.state]}`));
}
