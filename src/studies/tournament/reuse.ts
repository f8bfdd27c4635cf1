import { type Experiment, scenarioOf } from '../../experiment/experiment.js';
import type { Scenario } from '../../experiment/scenario.js';
import type { Warn } from '../../input/input-error.js';
import { duelPart } from '../../runner/collectors.js';
import type { Stored } from '../../runner/study.js';
import { DUEL_READER, GAMES_PER_BOARD } from '../../store/duels-csv.js';
import { FinishedFolder } from '../../store/finished-folder.js';
import { RunsFile } from '../../store/read-runs.js';
import { RUNS_FILE } from '../../store/runs-csv.js';
import { fingerprintOf } from '../scenario-fingerprint.js';
import { type Entrant, pairsOf, type Schedule } from './schedule.js';

/** The games that a finished tournament can give a new one. */
export interface TournamentReuse {
  readonly folder: string;
  storedFor(scenario: Scenario, done: number): Stored | undefined;
}

/** A pairing's games depend on the conditions and on its two entrants, in their order, but not on their names. */
export async function openTournamentReuse(
  folder: string,
  schedule: Schedule,
  { experiment, warn, signal }: { experiment?: Experiment; warn: Warn; signal?: AbortSignal },
): Promise<TournamentReuse> {
  const files = FinishedFolder.openForReuse(folder, 'tournament');
  const old = files.manifest.study as Schedule;
  const before = sharedBy(old, files.manifest.experiment && files.experiment());
  const [changed] =
    [...sharedBy(schedule, experiment)].find(([key, value]) => before.get(key) !== value) ?? [];
  if (changed) {
    warn(`nothing in ${folder} can be reused: it differs in its ${changed}`);
    return { folder, storedFor: () => undefined };
  }
  const ids = new Map(old.entrants.map((entrant, index) => [contentsOfEntrant(entrant), index]));
  const keyOf = (pair: readonly Entrant[]): string =>
    pair.map((one) => ids.get(contentsOfEntrant(one))).join();
  const pairs = pairsOf(old);
  const numbers = new Map(pairs.map((pair, index) => [keyOf(pair.map((at) => old.entrants[at])), index + 1]));
  const games = GAMES_PER_BOARD * old.runs;
  const rows = await RunsFile.open(
    await files.verified(RUNS_FILE, signal),
    pairs.map(() => games),
  );
  return {
    folder,
    storedFor(scenario, done) {
      const number = numbers.get(keyOf(scenario.species));
      const lastRun = Math.min(games, scenario.runs);
      if (number === undefined || lastRun <= done) return undefined;
      return {
        runs: lastRun - done,
        async *parts() {
          let firstRun = done + 1;
          for await (const duels of rows.outcomesOf(number, firstRun, lastRun, DUEL_READER)) {
            yield duelPart(scenario, firstRun, duels);
            firstRun += duels.runs;
          }
        },
      };
    },
  };
}

/** What all of a tournament's games depend on, by the words for it. */
function sharedBy(
  { entrants, skipped, runs, ...shared }: Schedule,
  experiment?: Experiment,
): Map<string, unknown> {
  return new Map<string, unknown>([
    ...Object.entries(shared),
    ["game's code", experiment?.game.code?.digest],
    ['boards or rules', experiment && fingerprintOf(scenarioOf(experiment, 1))],
  ]);
}

function contentsOfEntrant({ program, code, player }: Entrant): string | undefined {
  return program ?? code?.digest ?? player;
}
