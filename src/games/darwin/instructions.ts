export const ACTIONS = ['hop', 'left', 'right', 'infect'] as const;
export const CONTROLS = ['if_empty', 'if_wall', 'if_random', 'if_enemy', 'if_same', 'go'] as const;

export type Action = (typeof ACTIONS)[number];
export type Control = (typeof CONTROLS)[number];
export type Operation = Action | Control;
export const OPERATIONS: readonly Operation[] = [...ACTIONS, ...CONTROLS];

export interface Instruction {
  readonly operation: Operation;
  /** The line that a control instruction may go to, counted from 0. */
  readonly target?: number;
}

export type Program = readonly Instruction[];

/** What a creature can have on the square ahead. */
export const AHEADS = ['empty', 'wall', 'same', 'enemy'] as const;
export type Ahead = (typeof AHEADS)[number];

export function isAction(operation: Operation): operation is Action {
  return (ACTIONS as readonly Operation[]).includes(operation);
}

/** The numbered form of the course text. */
export function writeProgram(program: Program): string {
  return program
    .map(({ operation, target }, line) => `${line}: ${operation}${isAction(operation) ? '' : ` ${target}`}\n`)
    .join('');
}
