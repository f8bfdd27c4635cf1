import type { Operation, Program } from './instructions.js';
import { EMPTY, ENEMY, SAME, WALL } from './step-codes.js';

/** A set of things that may be ahead, with a bit for each code in step-codes.ts. One pass over a program serves all four. */
export type Aheads = number;
export const ANYTHING: Aheads = 0b1111;

/** Where control may go from one line within a turn. An action has no way on, and a coin has both. */
export interface Ways {
  readonly target: number;
  /** When it may go to its target. */
  readonly jumps: Aheads;
  /** When it may go to the next line. */
  readonly continues: Aheads;
}

/** By line. */
export type Flow = readonly Ways[];

const TESTED = new Map<Operation, Aheads>([
  ['if_empty', 1 << EMPTY],
  ['if_wall', 1 << WALL],
  ['if_same', 1 << SAME],
  ['if_enemy', 1 << ENEMY],
  ['go', ANYTHING],
]);

export function flowOf(program: Program): Flow {
  return program.map(({ operation, target = 0 }) => {
    const jumps = TESTED.get(operation);
    if (jumps !== undefined) return { target, jumps, continues: ANYTHING & ~jumps };
    const both = operation === 'if_random' ? ANYTHING : 0;
    return { target, jumps: both, continues: both };
  });
}

export function acts({ jumps, continues }: Ways): boolean {
  return (jumps | continues) === 0;
}

export function tosses({ jumps, continues }: Ways): boolean {
  return (jumps & continues) !== 0;
}

/** The first action or `if_random` that `line` leads to, or -1 if it loops or ends before reaching one. */
export function nextStop(flow: Flow, line: number, ahead: number): number {
  let at = line;
  for (let steps = 0; steps < flow.length && at < flow.length; steps++) {
    const { target, jumps, continues } = flow[at];
    if (jumps === continues) return at;
    at = jumps & (1 << ahead) ? target : at + 1;
  }
  return -1;
}
