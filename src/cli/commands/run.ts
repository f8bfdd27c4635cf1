import { type LoadedExperiment, loadExperiment } from '../../experiment/load.js';
import { LIMITS } from '../../input/limits.js';
import type { JobOptions, ReuseOptions } from '../../jobs/options.js';
import { figuresOf, runLoaded } from '../../jobs/run.js';
import { runWording } from '../../wording/run/answer.js';
import { type Command, PLAY_OPTIONS, REUSE_OPTION, required, SEED_OPTION, wholeOption } from '../command.js';
import { dryRun } from '../dry-run.js';
import { EXIT } from '../exit.js';
import { asJob } from '../job.js';
import { note, printFolder, printJson, warn } from '../output.js';
import { describeEffort, printRun } from '../run-printout.js';
import { SET_OPTION } from '../set-option.js';

export const command: Command = (parser) =>
  parser.command(
    'run <experiment>',
    'Play an experiment into a results folder, or resume one',
    (options) =>
      options.positional('experiment', required("A YAML or JSON file, or a game's module")).options({
        ...PLAY_OPTIONS,
        seed: SEED_OPTION,
        runs: wholeOption('--runs', 'Runs for each scenario, or for each loaded board', 1, LIMITS.runs),
        set: SET_OPTION,
        reuse: REUSE_OPTION,
        'dry-run': {
          describe: 'Check everything and estimate the time and space, but write nothing',
          type: 'boolean',
        },
        watch: {
          describe: 'Play again after every save, and say what the edit changed',
          type: 'boolean',
          conflicts: ['dry-run', 'json', 'reuse'],
        },
      }),
    async (args) => {
      if (args.watch) return (await import('../watch.js')).watch(args.experiment, args);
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
    return printJson({
      folder: results.folder,
      ...counts,
      ...(await figuresOf(results, answer)),
      ...runWording(results.withHeadline().experiment, answer),
    });
  }
  await printRun(done);
  printFolder(results.folder);
}
