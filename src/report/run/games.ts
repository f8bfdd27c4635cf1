import { scenarioOf } from '../../experiment/experiment.js';
import { replayCommand } from '../../wording/replay-command.js';
import type { Listing, Watchable } from '../watch/game-list.js';
import type { RunData } from './data.js';

export interface ScenarioGames extends Listing {
  /** The notable ones, which are listed, and then the first run of each level. */
  readonly games: readonly Watchable[];
  readonly listed: number;
}

export function gamesOf({ experiment, details: all, films }: RunData, number: number): ScenarioGames {
  const details = all[number];
  if (!details) return { games: [], listed: 0 };
  const scenario = scenarioOf(experiment, number);
  const longest = details.turns[details.turns.length - 1];
  const levels = details.levels.map((_, index) => ({ run: index + 1, turns: longest, title: '' }));
  const games = [...details.games, ...levels].map(({ title, run, turns }) => ({
    title: [title, scenario.boards.shapeOf(run).name].filter(Boolean).join(': '),
    scenario,
    run,
    turns,
    command: replayCommand('.', experiment, number, run),
    film: films.find((film) => film.scenario === number && film.run === run),
  }));
  return { games, listed: details.games.length };
}
