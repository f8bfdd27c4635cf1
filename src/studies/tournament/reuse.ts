import type { Scenario } from '../../experiment/scenario.js';
import type { Warn } from '../../input/input-error.js';
import { duelPart } from '../../runner/collectors.js';
import type { Stored } from '../../runner/study.js';
import { DUEL_READER, GAMES_PER_BOARD } from '../../store/duels-csv.js';
import { FinishedFolder } from '../../store/finished-folder.js';
import { RunsFile } from '../../store/read-runs.js';
import { RUNS_FILE } from '../../store/runs-csv.js';
import { pairsOf, type Schedule } from './schedule.js';

/** The games that a finished tournament can give a new one. */
export interface TournamentReuse {
  readonly folder: string;
  storedFor(scenario: Scenario, done: number): Stored | undefined;
}

/** A pairing's games depend on the conditions and on its two programs, in their order, but not on their names. */
export async function openTournamentReuse(
  folder: string,
  schedule: Schedule,
  { warn, signal }: { warn: Warn; signal?: AbortSignal },
): Promise<TournamentReuse> {
  const files = FinishedFolder.openForReuse(folder, 'tournament');
  const old = files.manifest.study as Schedule;
  const [before, now] = [old, schedule].map(({ entrants, skipped, runs, ...shared }) =>
    Object.entries(shared),
  );
  const [changed] = now.find(([key, value]) => new Map(before).get(key) !== value) ?? [];
  if (changed) {
    warn(`nothing in ${folder} can be reused: it differs in its ${changed}`);
    return { folder, storedFor: () => undefined };
  }
  const ids = new Map(old.entrants.map(({ program }, index) => [program, index]));
  const keyOf = (pair: readonly { program?: string }[]): string =>
    pair.map(({ program = '' }) => ids.get(program)).join();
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
          for await (const outcomes of rows.outcomesOf(number, firstRun, lastRun, DUEL_READER)) {
            yield duelPart(scenario, firstRun, outcomes);
            firstRun += outcomes.runs;
          }
        },
      };
    },
  };
}
