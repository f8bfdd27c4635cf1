import { flowOf, nextStop } from './control-flow.js';
import { AHEADS, type Operation, type Program } from './instructions.js';
import { EFFECT_BITS, EMPTY, ENEMY, HOP, INFECT, LEFT, RIGHT, TOSS, WAIT } from './step-codes.js';

/** All the species' programs end to end, with every jump but the coin's resolved. A state is a line of them. */
export interface CompiledPrograms {
  /** By state × 4 + what is ahead: an effect, and above it the state after that, or after tails. */
  readonly steps: Int32Array;
  /** By the same index: the state after heads. */
  readonly heads: Int32Array;
  /** By species. */
  readonly firstStates: Int32Array;
}

/** `tables` must have room for the programs. */
export function compile(programs: readonly Program[], tables = tablesFor(programs)): CompiledPrograms {
  const { steps, heads, firstStates } = tables;
  let offset = 0;
  programs.forEach((program, species) => {
    const flow = flowOf(program);
    const states = program.map((_, line) => offset + pastGos(program, line));
    firstStates[species] = states[0];
    for (let line = 0; line < program.length; line++) {
      for (let ahead = 0; ahead < AHEADS.length; ahead++) {
        const stop = nextStop(flow, line, ahead);
        // In a checked program, every line that is reached leads to an action or a coin, and that is never the last line.
        if (stop < 0 || stop === program.length - 1) continue;
        const index = AHEADS.length * (offset + line) + ahead;
        steps[index] = (states[stop + 1] << EFFECT_BITS) | effectOf(program[stop].operation, ahead);
        heads[index] = states[flow[stop].target];
      }
    }
    offset += program.length;
  });
  return tables;
}

function tablesFor(programs: readonly Program[]): CompiledPrograms {
  const size = AHEADS.length * programs.reduce((lines, program) => lines + program.length, 0);
  return {
    steps: new Int32Array(size),
    heads: new Int32Array(size),
    firstStates: new Int32Array(programs.length),
  };
}

/** So that a creature which keeps doing one thing stays in one state. */
function pastGos(program: Program, line: number): number {
  let at = line;
  for (let jumps = 0; jumps < program.length && program[at]?.operation === 'go'; jumps++) {
    at = program[at].target ?? 0;
  }
  return at;
}

function effectOf(operation: Operation, ahead: number): number {
  switch (operation) {
    case 'hop':
      return ahead === EMPTY ? HOP : WAIT;
    case 'infect':
      return ahead === ENEMY ? INFECT : WAIT;
    case 'left':
      return LEFT;
    case 'right':
      return RIGHT;
    default:
      return TOSS;
  }
}
