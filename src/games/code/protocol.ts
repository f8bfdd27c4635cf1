// What passes between Formicary and the process that runs users' code.
import { InputError, messageOf } from '../../input/input-error.js';
import type { Whereabouts } from './thread-status.js';

/**
 * `ask` puts a question to the task's caller, and blocks until it has answered. `tell` does not wait for the answer,
 * so a task that has told anything must ask once more before it returns.
 */
export type Task<Input, Result, Question = never> = (
  input: Input,
  ask: (question: Question) => number,
  tell: (question: Question) => void,
) => Result;

export interface Start {
  readonly name: string;
  readonly input: unknown;
  /** For messages. */
  readonly files: string;
  readonly turnSeconds: number;
  readonly isQuiet?: boolean;
}

export interface Request {
  readonly id: number;
  readonly start?: Start;
  readonly group?: { readonly name: string; readonly threads: number };
  readonly answer?: number;
  readonly stop?: true;
  /** Starts counting the lines that code prints from 0 again. */
  readonly renewsLines?: true;
}

export interface Reply {
  readonly id: number;
  readonly result?: unknown;
  readonly failure?: Failure;
  readonly question?: unknown;
  readonly awaitsAnswer?: true;
  /** Sent now and then, since a process that dies can tell nothing. */
  readonly whereabouts?: Whereabouts;
}

/** An error as plain data. */
export interface Failure {
  readonly message: string;
  readonly input?: Pick<InputError, 'problem' | 'place' | 'hint'>;
}

export const OUT_OF_MEMORY =
  'ran out of memory; look for a list that grows without end, such as a search that does not mark what it has seen, or one that is kept from run to run';

export function failureOf(error: unknown): Failure {
  const message = messageOf(error);
  if (!(error instanceof InputError)) return { message };
  return { message, input: { problem: error.problem, place: error.place, hint: error.hint } };
}

/** For code that was stopped from outside. `problem` follows words such as "turn 3". */
export function failureAt({ scenario, run, stage }: Whereabouts, file: string, problem: string): Failure {
  const error = new InputError(`${stage} ${problem}`, { file });
  return run === 0 ? failureOf(error) : { message: `scenario ${scenario}, run ${run}: ${error.message}` };
}
