import { z } from 'zod';
import type { Game, Until } from '../games/game.js';
import { GAMES } from '../games/index.js';
import { LIMITS } from '../input/limits.js';
import { likelyMeant } from '../input/spelling.js';
import { grouped, listed, quoted } from '../input/words.js';

export interface Range {
  from: number;
  to: number;
  step?: number;
}

/** What an experiment file holds. docs/experiments.md describes each setting. */
export interface ExperimentSettings {
  game: string;
  seed?: string | number;
  runs?: number;
  turns?: number;
  until?: Until;
  board: {
    rows?: number;
    columns?: number;
    population?: Record<string, number>;
    files?: string | readonly string[];
  };
  rules?: Record<string, number>;
  species?: Record<string, string>;
  letters?: Record<string, string>;
  sweep?: Record<string, Range | readonly (number | string)[]>;
  precision?: number;
  expect?: Record<string, { min?: number; max?: number }>;
  output?: { runs?: boolean; curve_every?: number };
}

/** Digits in quotes or in groups: `"500"`, `10,000`, `1_000_000`. */
const WRITTEN_NUMBER = /^(\d+|\d{1,3}([,_ ]\d{3})+)$/;

export function wholeNumber(min: number, max: number): z.ZodType<number> {
  const error = mustBe(`a whole number from ${grouped(min)} to the limit of ${grouped(max)}`);
  return z.preprocess(
    (value) =>
      typeof value === 'string' && WRITTEN_NUMBER.test(value) ? Number(value.replace(/\D/g, '')) : value,
    z.int({ error }).min(min, { error }).max(max, { error }),
  );
}

/** The settings that a sweep can vary, and so must check too. */
export const SETTINGS = {
  turns: wholeNumber(0, LIMITS.turns),
  side: wholeNumber(1, LIMITS.side),
  population: wholeNumber(0, LIMITS.side ** 2),
  rule: wholeNumber(1, LIMITS.runs),
  path: z.string({ error: mustBe('a path') }).min(1, { error: mustBe('a path') }),
};

export const runsSchema = wholeNumber(1, LIMITS.runs);

/** Checks only the game, which decides what else is allowed. */
export const gameSchema = z.looseObject(
  { game: oneOf(GAMES.map(({ name }) => name)) },
  { error: 'must be a set of settings, starting with a line such as `game: ants`' },
);

export function settingsSchema(game: Game): z.ZodType<ExperimentSettings> {
  const rules = Object.entries(game.defaultRules).map(([name, value]) => [
    name,
    SETTINGS.rule.optional().describe(`Default ${value}.`),
  ]);
  const builtIn = game.builtInSpecies.map(({ name }) => [name, SETTINGS.population.optional()]);
  const population = game.readProgram ? byName(SETTINGS.population) : section(Object.fromEntries(builtIn));
  const fraction = mustBe('a fraction from 0.0001 to 0.5, such as 0.01');
  const bound = z.number({ error: mustBe('a number') }).optional();
  const rangeEnd = wholeNumber(-LIMITS.runs, LIMITS.runs);

  return section({
    $schema: z.string().optional(),
    game: oneOf([game.name]),
    seed: z
      .union([z.string().min(1), z.number()], { error: mustBe('a number or a text') })
      .optional()
      .describe('The same seed gives the same results. Default 1.'),
    runs: runsSchema
      .optional()
      .describe('For each scenario (default 1000), or for each loaded board (default 1).'),
    turns: SETTINGS.turns.optional().describe('The most that a game may last. Default 1000.'),
    until: oneOf(['decided', 'last_turn'])
      .optional()
      .describe('End once at most one species is left (the default), or play on regardless.'),
    board: section({
      rows: SETTINGS.side.optional().describe(`Default ${game.defaults.rows}.`),
      columns: SETTINGS.side.optional().describe(`Default ${game.defaults.columns}.`),
      population: population.optional().describe('How many of each species to place at random.'),
      files: z
        .union([SETTINGS.path, z.array(SETTINGS.path).min(1)], {
          error: mustBe('a pattern or a list of patterns'),
        })
        .optional()
        .describe('Board files to load instead, such as levels/*.txt.'),
    }),
    ...(rules.length > 0 && { rules: mayBeEmpty(section(Object.fromEntries(rules))) }),
    ...(game.readProgram && {
      species: mayBeEmpty(byName(SETTINGS.path)).describe('A file for each species of your own.'),
      letters: mayBeEmpty(
        byName(
          z
            .string({ error: mustBe('a letter') })
            .regex(/^[a-zA-Z0-9]$/, { error: mustBe('one letter, a to z') }),
        ),
      ).describe('The letter of a species in frames and board files.'),
    }),
    sweep: mayBeEmpty(
      byName(
        z.union(
          [
            z.array(z.union([z.number(), z.string()], { error: mustBe('a number or a path') })),
            section(
              { from: rangeEnd, to: rangeEnd, step: rangeEnd.optional() },
              '; a swept key is written whole, such as `board.rows`',
            ),
          ],
          { error: mustBe('a list such as [4, 5, 6], or a range such as { from: 1, to: 10 }') },
        ),
      ),
    ).describe('Values to try for turns, or for settings under board, rules or species.'),
    precision: z
      .number({ error: fraction })
      .min(0.0001, { error: fraction })
      .max(0.5, { error: fraction })
      .optional()
      .describe('End a scenario early, once its rates are known to plus or minus this.'),
    expect: mayBeEmpty(byName(section({ min: bound, max: bound }))).describe(
      'A balance gate, by SPECIES.MEASURE.',
    ),
    output: mayBeEmpty(
      section({
        runs: z
          .boolean({ error: mustBe('true or false') })
          .optional()
          .describe('Whether to write runs.csv. Default true.'),
        curve_every: wholeNumber(1, LIMITS.turns)
          .optional()
          .describe('Write every nth turn of the curves. Default 1.'),
      }),
    ),
  }) as z.ZodType<ExperimentSettings>;
}

/** For editors. The build writes it to experiment.schema.json. */
export function experimentJsonSchema(): object {
  const schema = z.union(GAMES.map(settingsSchema)).meta({ title: 'Formicary experiment' });
  return z.toJSONSchema(schema, { io: 'input', target: 'draft-7' });
}

/** Names the word meant if there is a likely one, and otherwise all that are known. */
export function suggestion(word: string, known: readonly string[]): string {
  const meant = likelyMeant(word, known);
  return meant ? `did you mean ${quoted(meant)}?` : `use ${listed(known.map(quoted), 'or')}`;
}

type Complaint = (issue: { input?: unknown }) => string;

function mustBe(what: string): Complaint {
  return ({ input }) => {
    if (input === undefined) return `is missing; it must be ${what}`;
    const given =
      typeof input === 'object' ? (Array.isArray(input) ? 'a list' : 'a section') : quoted(String(input));
    return `must be ${what}, not ${input === null ? 'empty' : given}`;
  };
}

function section<Shape extends z.ZodRawShape>(shape: Shape, advice = ''): z.ZodType {
  const known = Object.keys(shape).filter((key) => key !== '$schema');
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? `is an unknown key; ${suggestion(issue.keys[0], known)}${likelyMeant(issue.keys[0], known) ? '' : advice}`
        : mustBe(`a section with ${listed(known, 'or')}`)(issue),
  });
}

function byName(value: z.ZodType): z.ZodType {
  return z.record(z.string().min(1), value, { error: mustBe('a section of `name: value` pairs') });
}

/** A heading whose lines are all commented out reads as null. */
function mayBeEmpty(schema: z.ZodType): z.ZodType {
  return schema.nullish().transform((value) => value ?? undefined);
}

function oneOf<Word extends string>(words: readonly Word[]): z.ZodType<Word> {
  return z.preprocess(
    (value) => (typeof value === 'string' ? value.toLowerCase() : value),
    z.enum(words, { error: mustBe(listed(words, 'or')) }),
  );
}
