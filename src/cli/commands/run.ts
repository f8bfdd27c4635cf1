import type { Experiment } from '../../experiment/experiment.js';
import { type LoadedExperiment, loadExperiment } from '../../experiment/load.js';
import { describeSettings } from '../../experiment/sweep-design.js';
import { LIMITS } from '../../input/limits.js';
import { counted, grouped, listed } from '../../input/words.js';
import type { JobOptions, ReuseOptions } from '../../jobs/options.js';
import { figuresOf, type Run, runLoaded } from '../../jobs/run.js';
import type { Gate } from '../../studies/run/expect.js';
import { duration } from '../../wording/numbers.js';
import { describeCheck, describeLoops, describePrecision } from '../../wording/run/notes.js';
import { type Command, PLAY_OPTIONS, REUSE_OPTION, required, SEED_OPTION, wholeOption } from '../command.js';
import { dryRun } from '../dry-run.js';
import { EXIT } from '../exit.js';
import { asJob } from '../job.js';
import { note, print, printFolder, printJson, printSentences, warn } from '../output.js';
import { effectsTable, summaryTables } from '../run-tables.js';
import { SET_OPTION } from '../set-option.js';

const LISTED_CHECKS = 50;

export const command: Command = (parser) =>
  parser.command(
    'run <experiment>',
    'Play an experiment into a results folder, or resume one',
    (options) =>
      options.positional('experiment', required('A YAML or JSON file')).options({
        ...PLAY_OPTIONS,
        seed: SEED_OPTION,
        runs: wholeOption('--runs', 'Runs for each scenario, or for each loaded board', 1, LIMITS.runs),
        set: SET_OPTION,
        reuse: REUSE_OPTION,
        'dry-run': {
          describe: 'Check everything and estimate the time and space, but write nothing',
          type: 'boolean',
        },
      }),
    async (args) => {
      const { seed, runs, set } = args;
      const loaded = await loadExperiment(args.experiment, { seed, runs, set, onWarning: warn });
      await (args.dryRun ? dryRun(loaded, args) : run(loaded, args));
    },
  );

async function run(
  loaded: LoadedExperiment,
  args: JobOptions & ReuseOptions & { json?: boolean },
): Promise<void> {
  const started = performance.now();
  const done = await asJob(args, (options) => runLoaded(loaded, { ...options, reuse: args.reuse }));
  const { results, answer, effort } = done;
  note(describeEffort(done, (performance.now() - started) / 1000));
  if (!answer.expectations.holds) process.exitCode = EXIT.notMet;
  if (args.json) {
    const counts = { runs_played: effort.played, runs_reused: effort.reused };
    return printJson({ folder: results.folder, ...counts, ...(await figuresOf(results, answer)) });
  }
  const { experiment } = results;
  print(`\n${summaryTables(experiment, answer)}\n`);
  for (const text of [describeLoops(experiment, answer), effectsTable(answer.mainFigures)])
    if (text) print(`${text}\n`);
  const precision = describePrecision(experiment, answer);
  if (precision.length > 0) printSentences([...precision, '']);
  const { holds, checks } = answer.expectations;
  if (!holds) printUnmet(experiment, answer.expectations);
  else if (checks > 0) print(`Every expectation holds (${counted(checks, 'check')}).\n`);
  printFolder(results.folder);
}

function describeEffort({ results, effort: { played, reused, engines } }: Run, seconds: number): string {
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
