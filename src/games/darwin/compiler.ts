import { AHEADS, type Ahead, linesAfter, type Program } from './instructions.js';
import { nextStop } from './program-check.js';
import { EFFECT_BITS, HOP, INFECT, LEFT, RIGHT, TOSS, WAIT } from './steps.js';

/** All the species' programs end to end, with every jump but the coin's resolved. A state is a line of them. */
export interface CompiledPrograms {
  /** By state × 4 + what is ahead: an effect, and above it the state after that, or after tails. */
  readonly steps: Int32Array;
  /** By the same index: the state after heads. */
  readonly heads: Int32Array;
  /** By species. */
  readonly firstStates: Int32Array;
}

export function compile(programs: readonly Program[]): CompiledPrograms {
  const size = AHEADS.length * programs.reduce((lines, program) => lines + program.length, 0);
  const steps = new Int32Array(size);
  const heads = new Int32Array(size);
  const firstStates = new Int32Array(programs.length);
  let offset = 0;
  programs.forEach((program, species) => {
    const stateAt = (line: number): number => offset + pastGos(program, line);
    firstStates[species] = stateAt(0);
    for (let line = 0; line < program.length; line++) {
      AHEADS.forEach((ahead, aheadIndex) => {
        const stop = nextStop(program, line, ahead);
        // A checked program never comes to a line that has no stop.
        if (stop < 0) return;
        const index = AHEADS.length * (offset + line) + aheadIndex;
        steps[index] = (stateAt(stop + 1) << EFFECT_BITS) | effectOf(program, stop, ahead);
        heads[index] = stateAt(linesAfter(program, stop, ahead)[1] ?? 0);
      });
    }
    offset += program.length;
  });
  return { steps, heads, firstStates };
}

/** So that a creature which keeps doing one thing stays in one state. */
function pastGos(program: Program, line: number): number {
  let at = line;
  for (let jumps = 0; jumps < program.length && program[at]?.operation === 'go'; jumps++) {
    at = program[at].target ?? 0;
  }
  return at;
}

function effectOf(program: Program, line: number, ahead: Ahead): number {
  switch (program[line].operation) {
    case 'hop':
      return ahead === 'empty' ? HOP : WAIT;
    case 'infect':
      return ahead === 'enemy' ? INFECT : WAIT;
    case 'left':
      return LEFT;
    case 'right':
      return RIGHT;
    default:
      return TOSS;
  }
}
