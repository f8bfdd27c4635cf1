import { statSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { dealerFor } from '../experiment/boards/dealer.js';
import type { Purpose } from '../experiment/context.js';
import { scenarioOf } from '../experiment/experiment.js';
import { type LoadOptions, loadExperiment } from '../experiment/load.js';
import { PlayError } from '../experiment/play-error.js';
import { type Listing, listingOf } from '../experiment/program-listing.js';
import type { Withheld } from '../experiment/saved-game.js';
import { hasCode, type Scenario, specForRuns, specOfScenario } from '../experiment/scenario.js';
import { checkCodeIsAllowed, codeIn } from '../experiment/user-modules.js';
import { inCodeProcess } from '../games/code/code-process.js';
import type { Replay } from '../games/game.js';
import { resolveGame } from '../games/index.js';
import type { GridPosition } from '../games/trace-events.js';
import { InputError } from '../input/input-error.js';
import { LIMITS } from '../input/limits.js';
import { counted, grouped, visible } from '../input/words.js';
import { type OneRun, outcomeOfRun, Showing, type Shown, showRun, type View } from '../runner/replay-run.js';
import type { Outcomes } from '../stats/outcomes.js';
import { chunksOf } from '../store/checksum.js';
import { duelRows, duelsOf, GAMES_PER_BOARD } from '../store/duels-csv.js';
import { FinishedFolder } from '../store/finished-folder.js';
import type { Manifest } from '../store/manifest.js';
import { Results } from '../store/results.js';
import { blockEnds } from '../store/row-scanner.js';
import { RUNS_FILE, runRows } from '../store/runs-csv.js';
import { whyReplayMayDiffer } from '../store/upgrade/changes.js';
import { testScenario, testScenarioCount } from '../studies/evolve/holdout-test.js';
import { BEST_FILE, type EvolvePlan } from '../studies/evolve/plan.js';
import { pairingScenarios, pairsOf, type Schedule, withBundles } from '../studies/tournament/schedule.js';
import { type Trace, traceOf } from '../studies/trace.js';
import { withheldIn } from '../studies/withheld-programs.js';

export interface ReplayOptions extends LoadOptions {
  /** Required when there are several. */
  readonly scenario?: number;
  /** Lets the code in a results folder run. */
  readonly allowCode?: boolean;
}

/** A run of a results folder or of an experiment file. */
export interface FoundRun {
  readonly scenario: Scenario;
  readonly run: number;
  readonly scenarioCount: number;
  readonly listings: readonly Listing[];
  /** The programs that a saved game leaves out. */
  readonly withheld: Withheld;
  readonly turnSeconds?: number;
  /** If it has a row: throws unless these are the row's outcomes. */
  readonly checkRow?: (outcomes: Outcomes) => Promise<void>;
}

export interface ReplayedRun extends FoundRun {
  readonly replay: Replay;
}

/** `row` and `column` are where the creature starts, counted from 0. */
export interface TraceOptions extends ReplayOptions, GridPosition {}

/** The runs of a folder or an experiment. */
interface RunSource {
  /** Each scenario's. */
  readonly runCounts: readonly number[];
  scenarioAt(number: number): Scenario;
  readonly listings?: readonly Listing[];
  readonly withheld?: Withheld;
  /** Where there is a runs.csv: its path once it is checked, and how its rows are made. */
  readonly rows?: {
    readonly madeBy: Manifest;
    path(): Promise<string>;
    of(scenario: Scenario, run: number, outcomes: Outcomes): Uint8Array;
  };
}

export async function findRun(
  source: string,
  run: number,
  options: ReplayOptions,
  purpose: Purpose = 'show',
): Promise<FoundRun> {
  const isFile = statSync(source, { throwIfNoEntry: false })?.isFile();
  const runs = await (isFile ? runsOfExperiment(source, options, purpose) : runsOfFolder(source, options));
  const { runCounts, scenarioAt, rows, listings = [], withheld = new Map() } = runs;
  const number = chosenScenario(runCounts.length, options.scenario);
  if (!Number.isInteger(run) || run < 1 || run > runCounts[number - 1]) {
    throw new InputError(`there is no run ${run}`, {
      hint: `The runs of scenario ${number} are 1 to ${grouped(runCounts[number - 1])}.`,
    });
  }
  const scenario = scenarioAt(number);
  checkCodeIsAllowed(specOfScenario(scenario), source);
  const rowsBefore = runCounts.slice(0, number - 1).reduce((sum, count) => sum + count, run);
  return {
    ...{ scenario, run, listings, withheld, turnSeconds: options.turnSeconds },
    scenarioCount: runCounts.length,
    checkRow:
      rows &&
      (async (outcomes) =>
        checkRow(
          await rows.path(),
          rowsBefore,
          rows.of(scenario, run, outcomes),
          whyReplayMayDiffer(rows.madeBy) ?? likelyCause(scenario),
        )),
  };
}

/** Plays a run of a results folder or of an experiment file. Throws if it does not come out as its row says. */
export async function replayRun(
  source: string,
  run: number,
  options: ReplayOptions = {},
): Promise<ReplayedRun> {
  const found = await findRun(source, run, options, 'play');
  const { scenario } = found;
  const { outcomes } = await playChecked(found);
  return {
    ...found,
    replay: { ...dealerFor(scenario)(run), setup: scenario, turns: outcomes.turnsPlayed[0] },
  };
}

/**
 * Plays a run turn by turn, and hands `take` what there is to see of it, up to its end or its error. One that has a row
 * is checked first. Resolves to the last turn played. `take` answers a person's question with an index.
 */
export async function show(
  found: FoundRun,
  view: View,
  take: (shown: Shown) => Promise<number | undefined>,
): Promise<number> {
  const { scenario, run, turnSeconds } = found;
  const isChecked = found.checkRow && view.side === undefined;
  const order = {
    ...orderOf(found),
    ...view,
    script: isChecked ? (await playChecked(found)).script : undefined,
  };
  if (!hasCode(scenario)) {
    const showing = new Showing(order);
    for (const frame of showing.frames()) await take({ frame });
    return showing.turn;
  }
  let taken: Promise<number | undefined> = Promise.resolve(0);
  const answer = async (shown: Shown): Promise<number> => {
    taken = taken.then(() => take(shown));
    return (await taken) ?? 0;
  };
  try {
    return await inCodeProcess(showRun, order, { codes: codeIn(order.scenario), turnSeconds, answer });
  } catch (error) {
    // What came before the error is shown first, and an error of `take` is not the game's.
    await taken;
    throw error instanceof InputError ? error : PlayError.from(scenario, { firstRun: run, runs: 1 }, error);
  }
}

async function playChecked(found: FoundRun): Promise<ReturnType<typeof outcomeOfRun>> {
  const order = orderOf(found);
  const played = hasCode(found.scenario)
    ? await inCodeProcess(outcomeOfRun, order, {
        codes: codeIn(order.scenario),
        turnSeconds: found.turnSeconds,
      })
    : outcomeOfRun(order);
  await found.checkRow?.(played.outcomes);
  return played;
}

function orderOf({ scenario, run }: FoundRun): OneRun {
  return { scenario: specForRuns(scenario, { firstRun: run, runs: 1 }), run };
}

/** Follows one creature through a run of a results folder or of an experiment file. */
export async function trace(source: string, run: number, options: TraceOptions): Promise<Trace> {
  const { scenario, replay, listings } = await replayRun(source, run, options);
  return traceOf(scenario, replay, { row: options.row, column: options.column }, listings);
}

/** Any run can be played, whatever the experiment's `runs`. */
async function runsOfExperiment(file: string, options: ReplayOptions, purpose: Purpose): Promise<RunSource> {
  const { experiment, listings } = await loadExperiment(file, options, purpose);
  return {
    listings,
    runCounts: new Array<number>(experiment.design.count).fill(LIMITS.runs),
    scenarioAt: (number) => scenarioOf(experiment, number),
  };
}

async function runsOfFolder(folder: string, options: ReplayOptions): Promise<RunSource> {
  const files = FinishedFolder.open(folder);
  if (options.seed !== undefined || options.set !== undefined) {
    throw new InputError('--seed and --set change an experiment file, and this is a results folder', {
      file: folder,
    });
  }
  const stored = { madeBy: files.manifest, path: () => files.verified(RUNS_FILE) };
  const { kind, study, listings } = files.manifest;
  const withheld = withheldIn(files.manifest);
  const duels: RunSource['rows'] = {
    ...stored,
    of: (scenario, run, outcomes) => duelRows(scenario, run, duelsOf(scenario, run, outcomes)),
  };
  if (kind === 'evolve') return { ...runsOfClosingTest(files), withheld, rows: duels };
  if (kind === 'tournament') {
    const experiment = files.manifest.experiment && files.experiment(options);
    const schedule = withBundles(study as Schedule, experiment && options.allowCode ? files.bundles() : {});
    return {
      listings,
      withheld,
      runCounts: pairsOf(schedule).map(() => GAMES_PER_BOARD * schedule.runs),
      scenarioAt: pairingScenarios(schedule, experiment),
      rows: duels,
    };
  }
  const results = Results.open(folder, options);
  const { experiment } = results;
  return {
    listings,
    runCounts: await results.runCounts(),
    scenarioAt: (number) => scenarioOf(experiment, number),
    rows: experiment.output.runs ? { ...stored, of: runRows } : undefined,
  };
}

/** The games of evolve's closing test. */
function runsOfClosingTest(files: FinishedFolder): RunSource {
  const { study, listings = [] } = files.manifest;
  const plan = study as EvolvePlan;
  const game = resolveGame(plan.game);
  const best = { name: BEST_FILE, text: files.text(BEST_FILE) };
  const scenarioAt = (number: number): Scenario => testScenario(game, plan, best.text, number);
  return {
    runCounts: new Array<number>(testScenarioCount(plan)).fill(GAMES_PER_BOARD * plan.runs),
    scenarioAt,
    listings: [listingOf(game, scenarioAt(1).species[0], best), ...listings],
  };
}

function chosenScenario(count: number, number: number | undefined): number {
  const hint = `Choose one with --scenario, from 1 to ${grouped(count)}.`;
  if (number === undefined && count > 1) {
    throw new InputError(`these results have ${counted(count, 'scenario')}`, { hint });
  }
  if (number !== undefined && !(number >= 1 && number <= count)) {
    throw new InputError(`there is no scenario ${number}`, { hint });
  }
  return number ?? 1;
}

/** `rowsBefore` counts the header. */
async function checkRow(path: string, rowsBefore: number, row: Uint8Array, cause: string): Promise<void> {
  const [start, end] = await blockEnds(path, [rowsBefore, 1]);
  const [found, replayed] = [await buffer(chunksOf(path, start, end)), Buffer.from(row)].map((bytes) =>
    bytes.toString().trimEnd(),
  );
  if (found === replayed) return;
  const lines = [`the row:  ${visible(found)}`, `replayed: ${visible(replayed)}`];
  throw new Error([`${path}: this run does not replay as its row says`, ...lines, cause].join('\n'));
}

function likelyCause(scenario: Scenario): string {
  return hasCode(scenario)
    ? "The likely cause is a variable of the module that one run changes and the next reads. Keep a run's own state in what `setup` returns."
    : 'That should never happen: please report it as a bug.';
}
