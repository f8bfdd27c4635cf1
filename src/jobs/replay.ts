import { buffer } from 'node:stream/consumers';
import { dealerFor } from '../experiment/boards/dealer.js';
import { scenarioOf } from '../experiment/experiment.js';
import type { Scenario } from '../experiment/scenario.js';
import type { Replay } from '../games/game.js';
import { resolveGame } from '../games/index.js';
import { InputError } from '../input/input-error.js';
import { counted, grouped, visible } from '../input/words.js';
import { playRuns } from '../runner/play-runs.js';
import type { Outcomes } from '../stats/outcomes.js';
import { chunksOf } from '../store/checksum.js';
import { duelRows, GAMES_PER_BOARD } from '../store/duels-csv.js';
import { FinishedFolder } from '../store/finished-folder.js';
import { Results } from '../store/results.js';
import { blockEnds } from '../store/rows.js';
import { RUNS_FILE, runRows } from '../store/runs-csv.js';
import { pairingScenarios, pairsOf, type Schedule } from '../studies/tournament/schedule.js';

export interface ReplayOptions {
  /** Required when there are several. */
  readonly scenario?: number;
  readonly allowCode?: boolean;
}

export interface ReplayedRun {
  readonly scenario: Scenario;
  readonly replay: Replay;
}

/** The runs of a folder. */
interface Played {
  /** Each scenario's. */
  readonly runCounts: readonly number[];
  scenarioAt(number: number): Scenario;
  rowsOf(scenario: Scenario, run: number, outcomes: Outcomes): Uint8Array;
}

/** Plays a run of a results folder again, in this thread, and throws if it does not come out as its row says. */
export async function replayRun(
  folder: string,
  run: number,
  options: ReplayOptions = {},
): Promise<ReplayedRun> {
  const files = FinishedFolder.open(folder);
  const { runCounts, scenarioAt, rowsOf } = await playedIn(files, options);
  const number = chosenScenario(runCounts.length, options.scenario);
  if (!Number.isInteger(run) || run < 1 || run > runCounts[number - 1]) {
    throw new InputError(`there is no run ${run}`, {
      hint: `The runs of scenario ${number} are 1 to ${grouped(runCounts[number - 1])}.`,
    });
  }
  const scenario = scenarioAt(number);
  const { outcomes } = playRuns(scenario, { firstRun: run, runs: 1 });
  if (files.manifest.files.includes(RUNS_FILE)) {
    const rowsBefore = runCounts.slice(0, number - 1).reduce((sum, runs) => sum + runs, run);
    await checkRow(await files.verified(RUNS_FILE), rowsBefore, rowsOf(scenario, run, outcomes));
  }
  return {
    scenario,
    replay: { ...dealerFor(scenario)(run), setup: scenario, turns: outcomes.turnsPlayed[0] },
  };
}

async function playedIn(files: FinishedFolder, options: ReplayOptions): Promise<Played> {
  if (files.manifest.kind === 'tournament') {
    const schedule = files.manifest.study as Schedule;
    return {
      runCounts: pairsOf(schedule).map(() => GAMES_PER_BOARD * schedule.runs),
      scenarioAt: pairingScenarios(resolveGame(schedule.game), schedule),
      rowsOf: duelRows,
    };
  }
  const results = Results.open(files.path, options);
  const scenarioAt = (number: number): Scenario => scenarioOf(results.experiment, number);
  return { runCounts: await results.runCounts(), scenarioAt, rowsOf: runRows };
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
async function checkRow(path: string, rowsBefore: number, row: Uint8Array): Promise<void> {
  const [start, end] = await blockEnds(path, [rowsBefore, 1]);
  const [found, replayed] = [await buffer(chunksOf(path, start, end)), Buffer.from(row)].map((bytes) =>
    bytes.toString().trimEnd(),
  );
  if (found === replayed) return;
  const lines = [`the row:  ${visible(found)}`, `replayed: ${visible(replayed)}`];
  throw new Error([`${path}: this run does not replay as its row says`, ...lines].join('\n'));
}
