import { flowOf, nextStop } from '../control-flow.js';
import { type Action, AHEADS, isAction, type Program } from '../instructions.js';
import { EMPTY, ENEMY } from '../step-codes.js';

/**
 * A species as a state machine: by state, and then by what is ahead, its move. It starts in state 0.
 * Unlike a program, it stays valid whatever move is put in a cell.
 */
export type StateTable = Move[][];

export type Move = Act | Toss;

export interface Act {
  readonly action: Action;
  /** The state for the next turn. */
  readonly next: number;
}

/** Tosses may form a loop, as in a fair choice among three. */
export interface Toss {
  heads: Move;
  tails: Move;
}

export function isToss(move: Move): move is Toss {
  return 'heads' in move;
}

export function doesNothing(action: Action, ahead: number): boolean {
  return (action === 'hop' && ahead !== EMPTY) || (action === 'infect' && ahead !== ENEMY);
}

export function mirrored(action: Action): Action {
  return action === 'left' ? 'right' : action === 'right' ? 'left' : action;
}

/** A state that takes one action, unless there is an enemy to infect. */
export function stepTo(next: number, action: Action): Move[] {
  return AHEADS.map((_, ahead) => ({ action: ahead === ENEMY ? 'infect' : action, next }));
}

/** A state is a line at which a turn can begin. The program must be sound. */
export function tableOf(program: Program): StateTable {
  const flow = flowOf(program);
  const firstLines = [0];
  const tosses = AHEADS.map(() => new Map<number, Toss>());

  function stateAt(line: number): number {
    const { operation, target = 0 } = program[line];
    if (operation === 'go') return stateAt(target);
    if (!firstLines.includes(line)) firstLines.push(line);
    return firstLines.indexOf(line);
  }

  function moveFrom(line: number, ahead: number): Move {
    const stop = nextStop(flow, line, ahead);
    const { operation, target = 0 } = program[stop];
    if (isAction(operation)) return { action: operation, next: stateAt(stop + 1) };
    const known = tosses[ahead].get(stop);
    if (known) return known;
    const toss = {} as Toss;
    tosses[ahead].set(stop, toss);
    toss.heads = moveFrom(target, ahead);
    toss.tails = moveFrom(stop + 1, ahead);
    return toss;
  }

  const table: StateTable = [];
  for (const line of firstLines) table.push(AHEADS.map((_, ahead) => moveFrom(line, ahead)));
  return table;
}
