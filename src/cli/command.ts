import type { Argv, Options } from 'yargs';
import { InputError } from '../input/input-error.js';
import { LIMITS } from '../input/limits.js';
import { grouped, quoted } from '../input/words.js';

const SECONDS_IN_A_DAY = 86_400;

/** Adds itself to the command line. */
export type Command = (parser: Argv) => unknown;

export const PARSING = { 'greedy-arrays': false, 'parse-numbers': false, 'dot-notation': false } as const;

type Coerced<Value> = Options & { coerce: (given: string | string[]) => Value };

/** Given twice, the last one counts, so that `npm start -- --runs 10` can override a script. */
export function textOption(describe: string): Coerced<string> {
  return { describe, type: 'string', nargs: 1, coerce: (given) => [given].flat().at(-1) ?? '' };
}

/** An argument that must be given. */
export function required(describe: string): { describe: string; type: 'string'; demandOption: true } {
  return { describe, type: 'string', demandOption: true };
}

export function wholeOption(name: string, describe: string, min: number, max: number): Coerced<number> {
  const text = textOption(describe);
  return { ...text, coerce: (given) => readWhole(name, text.coerce(given), min, max) };
}

export function readWhole(name: string, text: string, min: number, max: number): number {
  const isNumber = /^(\d+(e\d+)?|\d{1,3}([,_]\d{3})+)$/.test(text);
  const value = Number(text.replace(/[,_]/g, ''));
  if (isNumber && value >= min && value <= max) return value;
  throw new InputError(
    `${name} must be a whole number from ${grouped(min)} to ${grouped(max)}, not ${quoted(text)}`,
  );
}

export const JSON_OPTION = {
  describe: 'Print one JSON object instead of the tables',
  type: 'boolean',
} as const;

/** The options of every command that plays batches into a results folder. */
export const PLAY_OPTIONS = {
  out: textOption('The results folder [default: results/<name>-<hash>]'),
  overwrite: { describe: 'Replace the results in that folder', type: 'boolean' },
  workers: wholeOption(
    '--workers',
    "Threads to play on [default: one a core; Node 20 does not see a container's CPU quota]",
    1,
    LIMITS.workers,
  ),
  engine: textOption('The engine to play on [default: the fastest that fits]'),
  queue: {
    describe: 'A redis:// URL, to play on its workers [default: $FORMICARY_QUEUE; --no-queue plays here]',
    type: 'string',
  },
  'turn-seconds': wholeOption(
    '--turn-seconds',
    `How long your code may take over one turn [default: ${LIMITS.turnSeconds}]`,
    1,
    SECONDS_IN_A_DAY,
  ),
  json: JSON_OPTION,
} as const;

/** `given` is false for --no-queue, and empty for --queue alone. */
export function queueUrl(given: string | false | undefined): string | undefined {
  const last = [given].flat().at(-1);
  if (last === false) return undefined;
  const url = last || process.env.FORMICARY_QUEUE || undefined;
  if (last === '' && !url) throw new InputError('--queue needs a URL, or FORMICARY_QUEUE set to one');
  return url;
}

export const SEED_OPTION = textOption('A number or a text; the same seed gives the same results');

/** `SET_OPTION` reads it too. */
export const UNREAD_SET_OPTION = {
  describe: 'KEY=VALUE: change a setting, as if the file said so; may be repeated',
  type: 'string',
  nargs: 1,
} as const;

/** The options of every command that plays two species against each other. */
export const DUEL_OPTIONS = {
  rows: wholeOption('--rows', 'Rows of a board [default: 15]', 1, LIMITS.side),
  columns: wholeOption('--columns', 'Columns of a board [default: 15]', 1, LIMITS.side),
  population: wholeOption('--population', 'Creatures a side [default: 10]', 1, LIMITS.side ** 2),
  turns: wholeOption('--turns', 'Turns in a game [default: 500]', 0, LIMITS.turns),
  seed: SEED_OPTION,
  'skip-broken': { describe: 'Continue without the files that cannot play', type: 'boolean' },
} as const;

export const REUSE_OPTION = textOption(
  'A finished results folder to take runs from, instead of playing them again',
);

export const WITH_PROGRAMS_OPTION = {
  describe: "Put the entrants' or opponents' programs in the page, for anyone who has it to read",
  type: 'boolean',
} as const;

export const ALLOW_CODE_OPTION = {
  describe: 'Run the code that comes with a results folder or a batch; only if you trust its author',
  type: 'boolean',
} as const;
