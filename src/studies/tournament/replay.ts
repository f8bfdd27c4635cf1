import {
  checkRow,
  checkRunNumber,
  chosenScenario,
  playAgain,
  type ReplayedRun,
} from '../../runner/replay.js';
import { csvLines } from '../../store/csv.js';
import type { Manifest } from '../../store/manifest.js';
import { rowKey } from '../../store/runs-csv.js';
import { gameCells, pairingScenario, pairsOf, type Schedule } from './schedule.js';

/** Plays a game of a tournament again, and throws if it does not come out as its row says. */
export async function replayGame(
  folder: string,
  manifest: Manifest,
  run: number,
  pairing?: number,
): Promise<ReplayedRun> {
  const schedule = manifest.experiment as Schedule;
  const pairs = pairsOf(schedule);
  const number = chosenScenario(pairs.length, pairing);
  const scenario = pairingScenario(schedule, pairs[number - 1], number);
  checkRunNumber(run, scenario);
  const replayed = playAgain(scenario, run);
  await checkRow(
    { folder, manifest },
    rowKey(scenario, run),
    csvLines([gameCells(scenario, run, replayed.outcomes, 0)]),
  );
  return replayed;
}
