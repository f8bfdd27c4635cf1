import { z } from 'zod';
import { LIMITS } from '../../input/limits.js';
import { likelyMeant, suggestion } from '../../input/spelling.js';
import { grouped, listed, quoted } from '../../input/words.js';
import { numberFrom } from '../figure-names.js';
import { HALVES } from '../spec.js';
import type { ValueType } from './table.js';

/** Digits in quotes or in groups: `"500"`, `10,000`, `1_000_000`. */
const WRITTEN_NUMBER = /^(\d+|\d{1,3}([,_ ]\d{3})+)$/;
const PERCENT = /^\d+(\.\d+)? ?%$/;

/** Checks a value as it is written, and gives it in its one clean form. */
export function schemaOf(type: ValueType): z.ZodType {
  switch (type.is) {
    case 'whole':
      return wholeNumber(type.min, type.max);
    case 'fraction':
      return decimal(`a fraction from ${type.min} to ${type.max}, such as 0.01 or 1%`, type.min, type.max);
    case 'number':
      return decimal('a number');
    case 'word':
      return oneOf(type.words);
    case 'boolean':
      return z.boolean({ error: mustBe('true or false') });
    case 'text':
      return z.union([z.string(), z.number().transform(String)], { error: mustBe('a text') });
    case 'rule':
      return scalar();
    case 'seed':
      return z.union([z.string().min(1), z.number()], { error: mustBe('a number or a text') });
    case 'behaviour':
      return z.union([path(), spacedPlayer()], { error: mustBe('a path or a player') });
    case 'patterns':
      return z.union([path(), z.array(path()).min(1)], { error: mustBe('a pattern or a list of patterns') });
    case 'letter':
      return z
        .string({ error: mustBe('a letter') })
        .regex(/^[a-zA-Z0-9]$/, { error: mustBe('one letter, a to z') });
    case 'amount':
      return amount();
    case 'zone':
      return zone(type.terrain);
    case 'meaning':
      return z.union([z.string(), z.array(z.string()).max(2)], {
        error: mustBe('a species, a terrain, a list of one of each, or [] for nothing'),
      });
    case 'sweep':
      return sweptValues();
    case 'bounds': {
      const bound = z.union([z.number(), z.string()], { error: mustBe('a number') }).optional();
      return section({ min: bound, max: bound });
    }
  }
}

function wholeNumber(min: number, max: number): z.ZodType<number> {
  const error = mustBe(`a whole number from ${grouped(min)} to the limit of ${grouped(max)}`);
  return z.preprocess(
    (value) =>
      typeof value === 'string' && WRITTEN_NUMBER.test(value) ? Number(value.replace(/\D/g, '')) : value,
    z.int({ error }).min(min, { error }).max(max, { error }),
  );
}

export function oneOf<Word extends string>(words: readonly Word[]): z.ZodType<Word> {
  return z.preprocess(
    (value) => (typeof value === 'string' ? value.toLowerCase() : value),
    z.enum(words, { error: mustBe(listed(words, 'or')) }),
  );
}

export function section<Shape extends z.ZodRawShape>(shape: Shape, advice = ''): z.ZodType {
  const known = Object.keys(shape).filter((key) => key !== '$schema');
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? `is an unknown key; ${suggestion(issue.keys[0], known)}${likelyMeant(issue.keys[0], known) ? '' : advice}`
        : mustBe(`a section with ${listed(known, 'or')}`)(issue),
  });
}

export function byName(value: z.ZodType): z.ZodType {
  return z.record(z.string().min(1), value, { error: mustBe('a section of `name: value` pairs') });
}

export function mustBe(what: string): (issue: { input?: unknown }) => string {
  return ({ input }) => {
    if (input === undefined) return `is missing; it must be ${what}`;
    const given =
      typeof input === 'object' ? (Array.isArray(input) ? 'a list' : 'a section') : quoted(String(input));
    return `must be ${what}, not ${input === null ? 'empty' : given}`;
  };
}

function decimal(what: string, min = -Number.MAX_VALUE, max = Number.MAX_VALUE): z.ZodType<number> {
  const error = mustBe(what);
  return z
    .union([z.number(), z.string()], { error })
    .refine((given) => numberFrom(given) >= min && numberFrom(given) <= max, { error })
    .transform(numberFrom);
}

function scalar(): z.ZodType {
  return z.union([z.number(), z.string(), z.boolean()], { error: mustBe('a number, a text, true or false') });
}

function path(): z.ZodType<string> {
  return z.string({ error: mustBe('a path') }).min(1, { error: mustBe('a path') });
}

/** YAML reads `mcts: 100`, with a space, as a section. */
function spacedPlayer(): z.ZodType<string> {
  return z.strictObject({ mcts: z.union([z.number(), z.string()]) }).transform(({ mcts }) => `mcts:${mcts}`);
}

function amount(): z.ZodType {
  const most = LIMITS.side ** 2;
  const error = mustBe(
    `a whole number from 0 to the limit of ${grouped(most)}, or a share of the board such as 30%`,
  );
  const share = z
    .string()
    .regex(PERCENT, { error })
    .refine((text) => Number.parseFloat(text) <= 100, { error })
    .transform((text) => `${Number.parseFloat(text)}%`);
  return z.union([wholeNumber(0, most), share], { error });
}

function zone(terrain: readonly string[] | 'any'): z.ZodType {
  const error = mustBe('the first and the last, counted from 0, such as [0, 2]');
  const end = wholeNumber(0, LIMITS.side - 1);
  const span = z
    .array(end, { error })
    .refine(([first, last, ...more]) => first <= last && more.length === 0, {
      error: 'must be the first and the last, in that order, such as [0, 2]',
    })
    .optional();
  const grounds = terrain === 'any' ? [z.string()] : terrain.map((name) => z.literal(name));
  const words = [...HALVES, ...(terrain === 'any' ? ['a terrain'] : terrain)];
  return z.union([...grounds, oneOf(HALVES), section({ rows: span, columns: span })], {
    error: mustBe(`${words.join(', ')}, or a section such as { rows: [0, 2], columns: [7, 9] }`),
  });
}

function sweptValues(): z.ZodType {
  const end = z.union([wholeNumber(-LIMITS.runs, LIMITS.runs), decimal('a number')], {
    error: mustBe('a number'),
  });
  const range = section(
    { from: end, to: end, step: end.optional() },
    '; a swept key is written whole, such as `board.rows`',
  );
  return z.union(
    [
      z.array(z.union([scalar(), spacedPlayer()], { error: mustBe('a number, a text, true or false') })),
      range,
    ],
    {
      error: mustBe('a list such as [4, 5, 6], or a range such as { from: 1, to: 10 }'),
    },
  );
}
