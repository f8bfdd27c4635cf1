import { type Board, drawRows } from '../board.js';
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
export function* antsFrames({ board, rules, turns, symbols }: AntsShow): Generator<string> {
  const simulation = typedEngine.openSimulation({ species: ANTS_SPECIES, rules }, board);
  simulation.start({ board, coinSeed: 0 });
  for (let turn = 1; turn <= turns; turn++) {
    simulation.advance(1);
    yield `TURN ${turn}\n${drawRows(simulation.snapshot(), symbols, ' ').join('\n')}\n\n`;
  }
}
