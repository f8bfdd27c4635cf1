import { describeSettings } from '../../experiment/design.js';
import { type LoadedExperiment, loadExperiment } from '../../experiment/load.js';
import { LIMITS } from '../../input/limits.js';
import { counted, grouped, listed } from '../../input/words.js';
import type { JobOptions, ReuseOptions } from '../../jobs/options.js';
import { figuresOf, type Run, runLoaded } from '../../jobs/run.js';
import { duration } from '../../stats/phrases.js';
import type { Results } from '../../store/results.js';
import { balanceOf } from '../../studies/run/balance.js';
import { checkExpectations, describeCheck } from '../../studies/run/expect.js';
import { headlinesOf } from '../../studies/run/headline-effects.js';
import { describeLoops } from '../../studies/run/loops.js';
import { describePrecision } from '../../studies/run/precision.js';
import { type Command, PLAY_OPTIONS, REUSE_OPTION, SEED_OPTION, wholeOption } from '../command.js';
import { dryRun } from '../dry-run.js';
import { effectsTable } from '../effects-table.js';
import { EXIT } from '../exit.js';
import { asJob } from '../job.js';
import { note, print, printFolder, printJson, printSentences, warn } from '../output.js';
import { SET_OPTION } from '../set-option.js';
import { summaryTable } from '../summary-table.js';

const LISTED_CHECKS = 50;

export const command: Command = (parser) =>
  parser.command(
    'run <experiment>',
    'Play an experiment into a results folder, or resume one',
    (options) =>
      options
        .positional('experiment', { describe: 'A YAML or JSON file', type: 'string', demandOption: true })
        .options({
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
  const { results, effort } = await asJob(args, (options) =>
    runLoaded(loaded, { ...options, reuse: args.reuse }),
  );
  note(describeEffort({ results, effort }, (performance.now() - started) / 1000));
  if (args.json) {
    const figures = await figuresOf(results);
    if (!figures.expectations.holds) process.exitCode = EXIT.notMet;
    return printJson({
      folder: results.folder,
      runs_played: effort.played,
      runs_reused: effort.reused,
      ...figures,
    });
  }
  const balance = await balanceOf(results);
  print(`\n${await summaryTable(results, balance.basis)}\n`);
  const loops = await describeLoops(results);
  if (loops) print(`${loops}\n`);
  const effects = effectsTable(headlinesOf(results.experiment, balance, results.effects()));
  if (effects) print(`${effects}\n`);
  await printChecks(results);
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

async function printChecks(results: Results): Promise<void> {
  const { sweep } = results.experiment;
  const precision = await describePrecision(results);
  if (precision.length > 0) printSentences([...precision, '']);

  const { holds, checks, unmet } = await checkExpectations(results);
  if (checks === 0) return;
  if (holds) return print(`Every expectation holds (${counted(checks, 'check')}).\n`);
  process.exitCode = EXIT.notMet;
  print(`Expectations not met: ${grouped(unmet.length)} of ${counted(checks, 'check')}.`);
  for (const check of unmet.slice(0, LISTED_CHECKS)) {
    const where =
      sweep.length > 0 ? `scenario ${check.scenario} (${describeSettings(sweep, check.swept)}): ` : '';
    printSentences([`  ${where}${describeCheck(check, results.experiment)}`]);
  }
  print(unmet.length > LISTED_CHECKS ? `  and ${grouped(unmet.length - LISTED_CHECKS)} more\n` : '');
}
