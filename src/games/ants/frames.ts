import { type Board, drawRows } from '../board.js';
import type { Replay } from '../game.js';
import { ANTS_SPECIES, type AntsRules } from './rules.js';
import { typedEngine } from './typed-engine.js';

export interface AntsShow {
  readonly board: Board;
  readonly rules: AntsRules;
  readonly turns: number;
  /** The ant's character and the beetle's. */
  readonly symbols: readonly string[];
}

/** The course program's output, one frame at a time. */
export function antsFrames({ board, rules, turns, symbols }: AntsShow): Generator<string> {
  const species = ANTS_SPECIES.map((entry, index) => ({ ...entry, letter: symbols[index] }));
  return replayFrames({ setup: { species, rules }, board, coinSeed: 0, turns });
}

export function* replayFrames({ setup, turns, ...start }: Replay): Generator<string> {
  const symbols = setup.species.map(({ letter }) => letter);
  const simulation = typedEngine.openSimulation(setup, start.board);
  simulation.start(start);
  for (let turn = 1; turn <= turns; turn++) {
    simulation.advance(1);
    yield `TURN ${turn}\n${drawRows(simulation.snapshot(), symbols, ' ').join('\n')}\n\n`;
  }
}
