import { NOBODY } from '../stats/outcomes.js';
import type { Frame, Game, Replay, Simulation, Start, Win, Workload } from './game.js';

/** One run on a simulation, from its start to its end. Playing and watching both go through this. */
export class Playthrough {
  turn = 0;
  /** A run's first winner stands. */
  win: Win | undefined;
  isOver = false;

  constructor(
    readonly simulation: Simulation,
    private readonly length: Pick<Workload, 'turns' | 'until'>,
  ) {}

  start(start: Start): this {
    this.simulation.start(start);
    this.turn = 0;
    this.win = undefined;
    this.noteOutcome();
    return this;
  }

  /** Plays at least one turn, and stops when the counts change or at `lastTurn`. */
  advance(lastTurn = this.length.turns): void {
    this.turn += this.simulation.advance(lastTurn - this.turn);
    this.noteOutcome();
  }

  /** Plays on to a turn that is not past, or to the end if that comes first. */
  playTo(turn: number): this {
    while (this.turn < turn && !this.isOver) this.advance(Math.min(turn, this.length.turns));
    return this;
  }

  frame(): Frame {
    const { turn, simulation } = this;
    return { turn, board: simulation.snapshot(), layers: [], ...simulation.details?.() };
  }

  private noteOutcome(): void {
    const { simulation, turn, length } = this;
    const species = this.win ? NOBODY : simulation.winner;
    if (species !== NOBODY) this.win = { species, turn };
    this.isOver = turn >= length.turns || simulation.isOver(length.until);
  }
}

/** A run at its start, on the engine that can show every turn. */
export function watch({ viewer }: Pick<Game, 'viewer'>, replay: Replay): Playthrough {
  const { setup, board, turns, until = 'last_turn' } = replay;
  return new Playthrough(viewer.openSimulation(setup, board), { turns, until }).start(replay);
}

/** What `replay` prints, piece by piece. */
export function* frameTexts(
  game: Pick<Game, 'viewer' | 'firstFrame' | 'frameText'>,
  replay: Replay,
  every = 1,
): Generator<string> {
  const run = watch(game, replay);
  for (let turn = game.firstFrame; run.playTo(turn).turn === turn; turn += every) {
    yield game.frameText(run.frame(), replay.setup);
  }
}
