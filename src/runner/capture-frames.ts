// A page cannot play a game with a user's code, or with a program that it may not hold. It gets such a game's frames.
// No limit here goes by the clock, so that the same study always gives the same frames.
import { watchRun } from '../experiment/boards/dealer.js';
import { hasCode, resolveScenario, type Scenario, specForRuns, workloadOf } from '../experiment/scenario.js';
import { codeIn } from '../experiment/user-modules.js';
import { inCodeProcess } from '../games/code/code-process.js';
import { ModuleSupervisor } from '../games/code/supervisor.js';
import type { Frame, Script, Supervisor } from '../games/game.js';
import { FRAMES_FILE } from '../store/frames/file.js';
import { MOST_SQUARES, packTracks, type StoredFrames } from '../store/frames/packing.js';
import { type FrameSource, GAME_LIMITS, packThinned } from '../store/frames/thinning.js';
import { jsonLine } from '../store/json-lines.js';
import type { OneRun } from './replay-run.js';
import type { Runner } from './study.js';

export interface RunToWatch {
  readonly scenario: Scenario;
  readonly run: number;
  /** Where the viewer stops at the latest: the game's length, or the turn of its win. */
  readonly turns?: number;
  /** Its choices, if they were kept. Otherwise its players have to think again. */
  readonly script?: Script['picks'];
}

export interface PageBudget {
  readonly bytes: number;
  /** How many of the games, from the first, share all the bytes if they need them. The others get what is left. */
  readonly foremost: number;
}

export interface FolderBudget extends PageBudget {
  readonly games: number;
}

export const FOLDER_BUDGET: FolderBudget = { games: 60, bytes: 1_000_000, foremost: 1 };
/** What a game's line holds besides its frames. */
const LINE_BYTES = 100;
/** By the game's own estimate of a turn's cost. */
const FOLDER_NANOSECONDS = 1e10;
/** Past so many creatures over all frames, which is about a second's work, only the foremost games are captured. */
const PAGE_LIMITS = { creatures: 4_000_000, nanoseconds: 3e9 };
/** More creatures than this for each byte will hardly fit as tracks. */
const TRACKED_CREATURES_A_BYTE = 10;

/**
 * Call it after a study's last round, with the games that its page shows, the most wanted first.
 * Of those with a user's code, it writes as many as fit into the folder.
 */
export async function storeFrames(
  runner: Runner,
  games: readonly RunToWatch[],
  budget = FOLDER_BUDGET,
): Promise<void> {
  const limits = {
    ...GAME_LIMITS,
    bytes: Math.min(budget.bytes / budget.foremost - LINE_BYTES, GAME_LIMITS.bytes),
  };
  let [bytes, nanoseconds] = [0, 0];
  for (const game of distinct(games.filter(({ scenario }) => hasCode(scenario))).slice(0, budget.games)) {
    const { rows, columns } = workloadOf(game.scenario, game.run).size;
    if (rows * columns > MOST_SQUARES || nanoseconds + costOf(game) > FOLDER_NANOSECONDS) continue;
    nanoseconds += costOf(game);
    const scenario = specForRuns(game.scenario, { firstRun: game.run, runs: 1 });
    const options = { ...runner.limits, codes: codeIn(scenario) };
    const line = jsonLine(await inCodeProcess(captureRun, { ...game, scenario, limits }, options));
    if (bytes + line.length > budget.bytes) return;
    bytes += line.length;
    runner.write({ [FRAMES_FILE]: line });
  }
}

/** A task of the code process. */
export function captureRun({
  scenario,
  limits,
  ...game
}: Omit<RunToWatch, 'scenario'> & Pick<OneRun, 'scenario'> & { limits?: typeof GAME_LIMITS }): StoredFrames {
  const supervisor = new ModuleSupervisor();
  return supervisor.run(() => {
    const source = sourceOf({ ...game, scenario: resolveScenario(scenario) }, supervisor);
    return { scenario: scenario.number, run: game.run, win: source.win, frames: packThinned(source, limits) };
  });
}

/** Programs are data, so their games are captured as the page is built: as many as fit, in the order given. */
export function captureWithin(games: Iterable<RunToWatch>, budget: PageBudget): StoredFrames[] {
  const stored: StoredFrames[] = [];
  let [bytesLeft, creatures, nanoseconds] = [budget.bytes, 0, 0];
  for (const game of games) {
    const sharers = budget.foremost - stored.length;
    nanoseconds += costOf(game);
    if (nanoseconds > PAGE_LIMITS.nanoseconds || (sharers <= 0 && creatures > PAGE_LIMITS.creatures)) break;
    const share = sharers > 0 ? bytesLeft / sharers : budget.bytes / Math.max(budget.foremost, 1);
    const bytes = Math.min(share, GAME_LIMITS.bytes);
    const source = sourceOf(game);
    const inAllFrames = (source.lastTurn + 1) * source.frameAt(0).board.creatures.length;
    const tracks =
      inAllFrames <= TRACKED_CREATURES_A_BYTE * bytes &&
      packTracks(Array.from({ length: source.lastTurn + 1 }, (_, turn) => source.frameAt(turn).board));
    const frames = tracks && tracks.length <= bytes ? tracks : packThinned(source, { bytes, values: bytes });
    const captured = { scenario: game.scenario.number, run: game.run, win: source.win, frames };
    bytesLeft -= JSON.stringify(captured).length + 1;
    creatures += inAllFrames;
    if (bytesLeft < 0) break;
    stored.push(captured);
  }
  return stored;
}

/** Each run once, as long as the longest that was asked for. */
function distinct(games: readonly RunToWatch[]): (RunToWatch & { turns: number })[] {
  const byRun = new Map<string, RunToWatch & { turns: number }>();
  for (const { scenario, run, script, turns = scenario.turns } of games) {
    const key = `${scenario.number} ${run}`;
    byRun.set(key, { scenario, run, script, turns: Math.max(turns, byRun.get(key)?.turns ?? 0) });
  }
  return [...byRun.values()];
}

function costOf({ scenario, run, turns = scenario.turns }: RunToWatch): number {
  return scenario.game.viewer.nanosecondsPerTurn(workloadOf(scenario, run)) * turns;
}

/** It plays the game to its end first, since who wins, and when, decides which frames are kept. */
function sourceOf(game: RunToWatch, supervisor?: Supervisor): FrameSource {
  const { scenario, run, turns = scenario.turns } = game;
  const {
    win,
    turn: played,
    simulation,
  } = watchRun(scenario, run, { supervisor, script: game.script && { picks: game.script } }).playTo(
    scenario.turns,
  );
  const options = { supervisor, script: simulation.picks && { picks: simulation.picks } };
  let watched = watchRun(scenario, run, options);

  function frameAt(turn: number): Frame {
    if (turn < watched.turn) watched = watchRun(scenario, run, options);
    return watched.playTo(turn).frame();
  }
  return { species: scenario.species.length, lastTurn: Math.min(turns, played), win, frameAt };
}
