import { watchRun } from '../experiment/boards/dealer.js';
import { codeIn } from '../experiment/code.js';
import { hasCode, resolveScenario, type Scenario, specForRuns, workloadOf } from '../experiment/scenario.js';
import { inCodeProcess } from '../games/code/code-process.js';
import { ModuleSupervisor } from '../games/code/supervisor.js';
import type { Supervisor } from '../games/game.js';
import type { OneRun } from '../runner/replay-run.js';
import type { Runner } from '../runner/study.js';
import type { Film } from '../store/film.js';
import { cutFilm } from '../store/film-cut.js';
import { FILMS_FILE } from '../store/films-file.js';
import { jsonLine } from '../store/json-lines.js';

/** A run to film, up to `turns` or else to its end. */
export interface Shot {
  readonly scenario: Scenario;
  readonly run: number;
  readonly turns?: number;
}

// No limit goes by the clock, so that the same study always gives the same films.
const MOST_FILMS = 60;
const MOST_BYTES = 1_000_000;
const MOST_SQUARES = 200 * 200;
/** By the game's own estimate of a turn's cost. */
const MOST_NANOSECONDS = 1e10;

/**
 * Call it after a study's last round, with the games that its page shows, the most wanted first.
 * It stores as many as fit of those with a user's code. A page plays the others itself.
 */
export async function filmGames(runner: Runner, shots: readonly Shot[]): Promise<void> {
  let [bytes, nanoseconds] = [0, 0];
  for (const shot of distinct(shots.filter(({ scenario }) => hasCode(scenario))).slice(0, MOST_FILMS)) {
    const workload = workloadOf(shot.scenario, shot.run);
    const cost = shot.scenario.game.viewer.nanosecondsPerTurn(workload) * shot.turns;
    const squares = workload.size.rows * workload.size.columns;
    if (squares > MOST_SQUARES || nanoseconds + cost > MOST_NANOSECONDS) continue;
    nanoseconds += cost;
    const scenario = specForRuns(shot.scenario, { firstRun: shot.run, runs: 1 });
    const options = { ...runner.limits, codes: codeIn(scenario) };
    const line = jsonLine(await inCodeProcess(filmRun, { ...shot, scenario }, options));
    if (bytes + line.length > MOST_BYTES) return;
    bytes += line.length;
    runner.write({ [FILMS_FILE]: line });
  }
}

/** One shot of each run, as long as the longest that was asked for. */
function distinct(shots: readonly Shot[]): Required<Shot>[] {
  const byRun = new Map<string, Required<Shot>>();
  for (const { scenario, run, turns = scenario.turns } of shots) {
    const key = `${scenario.number} ${run}`;
    byRun.set(key, { scenario, run, turns: Math.max(turns, byRun.get(key)?.turns ?? 0) });
  }
  return [...byRun.values()];
}

/** A task of the code process. */
export function filmRun({ scenario, run, turns }: OneRun & { turns: number }): Film {
  const supervisor = new ModuleSupervisor();
  return supervisor.run(() => film({ scenario: resolveScenario(scenario), run, turns }, supervisor));
}

function film({ scenario, run, turns }: Required<Shot>, supervisor: Supervisor): Film {
  const { win, turn: played } = watchRun(scenario, run, { supervisor }).playTo(scenario.turns);
  const watched = watchRun(scenario, run, { supervisor });
  const frames = cutFilm({
    species: scenario.species.length,
    lastTurn: Math.min(turns, played),
    winningTurn: win?.turn,
    frameAt: (turn) => watched.playTo(turn).frame(),
  });
  return { scenario: scenario.number, run, win, frames };
}
