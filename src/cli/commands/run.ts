import { type LoadedExperiment, loadExperiment } from '../../experiment/load.js';
import { describeSettings, plannedRuns, scenarioCount, scenarioOf } from '../../experiment/scenario.js';
import { gameNamed } from '../../games/index.js';
import { LIMITS } from '../../input/limits.js';
import { counted, grouped, inBytes, listed, namedScenarios } from '../../input/words.js';
import { estimateCost } from '../../runner/estimate.js';
import type { PlayOptions } from '../../runner/player.js';
import { threadCount } from '../../runner/pool.js';
import { planRun, runLoaded } from '../../runner/run-experiment.js';
import { duration } from '../../stats/phrases.js';
import { inspectFolder, wouldReplace } from '../../store/folder-plan.js';
import type { Results } from '../../store/results.js';
import { checkExpectations, describeCheck, scenariosAtCap } from '../../studies/expect.js';
import { type Command, PLAY_OPTIONS, SEED_OPTION, wholeOption } from '../command.js';
import { EXIT } from '../exit.js';
import { asJob } from '../job.js';
import { note, print, printFolder, printSentences, warn } from '../output.js';
import { summaryTable } from '../summary-table.js';
import { table } from '../table.js';

const LISTED_SCENARIOS = 50;

export const command: Command = (parser) =>
  parser.command(
    'run <experiment>',
    'Play an experiment into a results folder, or go on with one',
    (options) =>
      options
        .positional('experiment', { describe: 'A YAML or JSON file', type: 'string', demandOption: true })
        .options({
          ...PLAY_OPTIONS,
          seed: SEED_OPTION,
          runs: wholeOption('--runs', 'Runs for each scenario, or for each loaded board', 1, LIMITS.runs),
          'dry-run': {
            describe: 'Check everything and estimate the time and space, but write nothing',
            type: 'boolean',
          },
        }),
    async (args) => {
      const loaded = loadExperiment(args.experiment, { seed: args.seed, runs: args.runs, onWarning: warn });
      if (args.dryRun) describe(loaded, args);
      else await run(loaded, args);
    },
  );

async function run(loaded: LoadedExperiment, args: PlayOptions): Promise<void> {
  const started = performance.now();
  const { results, runsPlayed, engines } = await asJob(args, (options) => runLoaded(loaded, options));
  const earlier = (results.manifest.runs ?? 0) - runsPlayed;
  if (runsPlayed === 0) note('These results were already there, so nothing was played.');
  else {
    const time = duration((performance.now() - started) / 1000);
    const resumed = earlier > 0 ? `, going on after ${grouped(earlier)}` : '';
    note(
      `Played ${counted(runsPlayed, 'run')} in ${time} on the ${listed(engines, 'and')} engine${engines.length > 1 ? 's' : ''}${resumed}.`,
    );
  }
  print(`\n${await summaryTable(results)}\n`);
  await printChecks(results);
  printFolder(results.folder);
}

async function printChecks(results: Results): Promise<void> {
  const { precision, sweep } = results.experiment;
  const capped = await scenariosAtCap(results);
  if (capped.length > 0) print(`The cap on runs came before ±${precision} in ${namedScenarios(capped)}.\n`);
  else if (precision !== null) print(`Every scenario's rates are known to ±${precision}.\n`);

  const { holds, checks, unmet } = await checkExpectations(results);
  if (checks === 0) return;
  if (holds) return print(`Every expectation holds (${counted(checks, 'check')}).\n`);
  process.exitCode = EXIT.notMet;
  print(`Expectations not met: ${grouped(unmet.length)} of ${counted(checks, 'check')}.`);
  for (const check of unmet.slice(0, LISTED_SCENARIOS)) {
    const where =
      sweep.length > 0 ? `scenario ${check.scenario} (${describeSettings(sweep, check.swept)}): ` : '';
    printSentences([`  ${where}${describeCheck(check, results.experiment)}`]);
  }
  print(unmet.length > LISTED_SCENARIOS ? `  and ${grouped(unmet.length - LISTED_SCENARIOS)} more\n` : '');
}

function describe(loaded: LoadedExperiment, options: PlayOptions): void {
  const { experiment } = loaded;
  const plan = planRun(loaded, options);
  const found = inspectFolder(plan);
  const count = scenarioCount(experiment);
  const scenarios = Array.from({ length: Math.min(count, LISTED_SCENARIOS) }, (_, index) =>
    scenarioOf(experiment, index + 1),
  );
  const threads = threadCount(options.workers);
  const { seconds, bytes } = estimateCost(experiment, options.engine);
  const runs = `${experiment.precision === null ? '' : 'at most '}${counted(plannedRuns(experiment), 'run')}`;
  const kept = found?.complete ? ' (finished already)' : ' (unfinished, and would go on)';
  const state = found && !wouldReplace(plan, found) ? kept : '';

  print(
    table([
      ['scenario', ...experiment.sweep.map(({ key }) => key), 'runs'],
      ...scenarios.map(({ number, swept, runs }) => [number, ...swept, grouped(runs)]),
    ]),
  );
  if (count > scenarios.length) print(`and ${grouped(count - scenarios.length)} more`);
  print(`\n${gameNamed(experiment.game).title}: ${counted(count, 'scenario')}, ${runs}`);
  print(`Estimated time: ${duration(seconds / threads)} on ${counted(threads, 'worker')}`);
  print(`Estimated disk space: ${inBytes(bytes)}`);
  print(`Results would be in ${plan.folder}${state}`);
}
