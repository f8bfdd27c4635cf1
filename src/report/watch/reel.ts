import { watchRun } from '../../experiment/boards/dealer.js';
import { countCreatures, squareOf } from '../../games/board.js';
import type { Frame, Win } from '../../games/game.js';
import { leaderAmong } from '../../stats/outcomes.js';
import { type Film, unpackFrames } from '../../store/film.js';
import type { Watchable } from './watchable.js';

/** The frames of a game, in any order. */
export interface Reel {
  readonly frames: number;
  readonly lastTurn: number;
  readonly win?: Win;
  /** The species with the most creatures at the end, or NOBODY. */
  readonly leader: number;
  /** Whether any frame has several creatures on a square. */
  readonly hasSharing: boolean;
  frameAt(index: number): Frame;
}

type Played = Omit<Watchable, 'title'>;

export function reelOf(game: Played): Reel {
  return game.film ? filmed(game, game.film) : played(game);
}

function filmed({ scenario, run, turns = scenario.turns }: Played, film: Film): Reel {
  const frames = unpackFrames(film.frames, scenario.boards.shapeOf(run)).filter(({ turn }) => turn <= turns);
  const last = frames[frames.length - 1];
  const counts = new Int32Array(scenario.species.length);
  countCreatures(last.board, counts);
  return {
    frames: frames.length,
    lastTurn: last.turn,
    win: film.win,
    leader: leaderAmong(counts, 0, counts.length),
    hasSharing: frames.some(
      ({ board: { creatures } }) => new Set(creatures.map(squareOf)).size < creatures.length,
    ),
    frameAt: (index) => frames[index],
  };
}

/** By the same dealer as on the workers, and one of their engines. */
function played({ scenario, run, turns }: Played): Reel {
  let watched = watchRun(scenario, run, { turns });
  const { turn: lastTurn, win, simulation } = watched.playTo(Infinity);
  return {
    frames: lastTurn + 1,
    lastTurn,
    win,
    leader: leaderAmong(simulation.counts, 0, simulation.counts.length),
    hasSharing: false,
    frameAt(turn) {
      if (turn < watched.turn) watched = watchRun(scenario, run, { turns });
      return watched.playTo(turn).frame();
    },
  };
}
