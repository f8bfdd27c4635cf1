import { watchRun } from '../../experiment/boards/dealer.js';
import { countCreatures, squareOf } from '../../games/board.js';
import type { Win } from '../../games/game.js';
import { leaderAmong } from '../../stats/outcomes.js';
import { type StoredFrames, type UnpackedFrame, unpackFrames } from '../../store/frames/packing.js';
import type { Watchable } from './embedded-games.js';
import { type Abbreviations, abbreviationsOf, labelsBySpecies } from './labels.js';
import { type LayerScale, layerScalesOf } from './layer-scale.js';

/** The frames of a game, in any order. */
export interface Timeline {
  readonly frames: number;
  readonly lastTurn: number;
  readonly win?: Win;
  /** The species with the most creatures at the end, or NOBODY. */
  readonly leader: number;
  /** Whether any frame has several creatures on a square. */
  readonly hasSharing: boolean;
  /** In any one frame. */
  readonly mostChoices: number;
  readonly layerScales: readonly LayerScale[];
  readonly abbreviations: Abbreviations;
  /** By species: those that it ever has. */
  readonly labels: readonly (readonly string[])[];
  frameAt(index: number): UnpackedFrame;
}

export function timelineOf(game: Watchable): Timeline {
  return game.stored ? unpacked(game, game.stored) : played(game);
}

function unpacked({ scenario, run, turns = scenario.turns }: Watchable, stored: StoredFrames): Timeline {
  const all = unpackFrames(stored.frames, scenario.boards.shapeOf(run));
  const frames = all.filter(({ turn }) => turn <= turns);
  const last = frames[frames.length - 1];
  const counts = new Int32Array(scenario.species.length);
  countCreatures(last.board, counts);
  return {
    frames: frames.length,
    lastTurn: last.turn,
    win: stored.win,
    leader: leaderAmong(counts, 0, counts.length),
    hasSharing: frames.some(
      ({ board }) => new Set(board.creatures.map(squareOf)).size < board.creatures.length,
    ),
    mostChoices: Math.max(...frames.map(({ choices = [] }) => choices.length)),
    layerScales: layerScalesOf(frames),
    abbreviations: abbreviationsOf(frames),
    labels: labelsBySpecies(frames, scenario.species.length),
    frameAt: (index) => frames[index],
  };
}

/** By the same dealer as on the workers, and one of their engines. */
function played({ scenario, run, turns }: Watchable): Timeline {
  let watched = watchRun(scenario, run, { turns });
  const { turn: lastTurn, win, simulation } = watched.playTo(Infinity);
  return {
    frames: lastTurn + 1,
    lastTurn,
    win,
    leader: leaderAmong(simulation.counts, 0, simulation.counts.length),
    hasSharing: false,
    mostChoices: 0,
    layerScales: [],
    abbreviations: new Map(),
    labels: labelsBySpecies([], scenario.species.length),
    frameAt(turn) {
      if (turn < watched.turn) watched = watchRun(scenario, run, { turns });
      return watched.playTo(turn).frame();
    },
  };
}
