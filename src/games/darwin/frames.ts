import { drawRows } from '../board.js';
import type { SpeciesEntry } from '../game.js';
import { playTurns } from '../simulation-engine.js';
import type { DarwinCase } from './case-file.js';
import { writeFrame } from './course-format.js';
import { typedEngine } from './typed-engine.js';

/** The course program's output, one frame at a time. */
export function* darwinFrames(
  cases: readonly DarwinCase[],
  species: readonly SpeciesEntry[],
  coinSeed: number,
): Generator<string> {
  const letters = species.map(({ letter }) => letter);
  for (const [index, { board, turns, printEvery }] of cases.entries()) {
    const simulation = typedEngine.openSimulation({ species, rules: {} }, board);
    const frame = (turn: number): string => writeFrame(turn, drawRows(simulation.snapshot(), letters, '.'));
    simulation.start({ board, coinSeed });
    yield `${index > 0 ? '\n' : ''}*** Darwin ${board.rows}x${board.columns} ***\n${frame(0)}`;
    for (let turn = printEvery; turn <= turns; turn += printEvery) {
      playTurns(simulation, printEvery);
      yield `\n${frame(turn)}`;
    }
  }
}
