import { z } from 'zod';
import { levelOf } from '../experiment/boards/loaded-levels.js';
import { checkEngine } from '../experiment/engines.js';
import { compiledFormulas } from '../experiment/formulas/compile.js';
import { memoised } from '../experiment/memoise.js';
import { scenarioFrom } from '../experiment/scenario.js';
import { valueAt } from '../experiment/settings/by-key.js';
import { shapeOf } from '../experiment/settings/schema.js';
import { pathOf, settingsOf } from '../experiment/settings/table.js';
import type { ScenarioSpec } from '../experiment/spec.js';
import { codeIn } from '../experiment/user-modules.js';
import type { Game } from '../games/game.js';
import { resolveGame } from '../games/index.js';
import { LIMITS } from '../input/limits.js';
import type { Batch } from '../runner/batch.js';
import { MAX_BATCH_RUNS } from '../runner/batch-sizer.js';

// Every object is strict, so that a field which this file does not know is refused and never silently dropped.

const whole = (min: number, max: number): z.ZodInt => z.int().min(min).max(max);
const side = whole(1, LIMITS.side);
const code = z.strictObject({
  file: z.string(),
  digest: z.string(),
  bundle: z.string().max(LIMITS.codeBytes),
});
const ofAnyGame = z.looseObject({
  game: z.union([z.string(), z.strictObject({ code, description: z.looseObject({}) })]),
});

const batchSchema = z.strictObject({
  scenario: ofAnyGame,
  against: ofAnyGame.optional(),
  firstRun: whole(1, LIMITS.runs),
  runs: whole(1, MAX_BATCH_RUNS),
  isWhole: z.boolean(),
  task: z.string().optional(),
  engine: z.string().optional(),
  turnSeconds: z.number().positive().optional(),
  collect: z.discriminatedUnion('is', [
    z.strictObject({ is: z.literal('files'), runs: z.boolean(), curve_every: whole(1, LIMITS.turns) }),
    z.strictObject({ is: z.literal('boards'), measure: z.string() }),
    z.strictObject({ is: z.literal('pairs'), hasSameBoards: z.boolean() }),
    z.strictObject({ is: z.enum(['tally', 'duels', 'leads']) }),
  ]),
});

/** What a scenario has beside its settings. */
const SCENARIO_FIELDS = {
  game: z.unknown(),
  number: z.int().min(1),
  swept: z.array(z.union([z.number(), z.string(), z.boolean()])),
  runs: z.int().min(1),
  isMirrored: z.boolean().optional(),
  entrants: z.array(z.string()).length(2).optional(),
  formulas: z
    .array(z.strictObject({ name: z.string(), expression: z.string(), kind: z.enum(['rate', 'mean']) }))
    .optional(),
  species: z.array(
    z.strictObject({
      name: z.string(),
      letter: z.string().length(1),
      program: z.string().max(LIMITS.speciesBytes).optional(),
      code: code.optional(),
      player: z
        .string()
        .regex(/^(greedy|mcts:[1-9]\d{0,6})$/)
        .optional(),
    }),
  ),
  levels: z
    .strictObject({
      count: z.int().min(1),
      inARow: whole(1, 2).optional(),
      byIndex: z.preprocess(
        (boards) => ({ ...(boards as object) }),
        z.record(
          z.string(),
          z.strictObject({
            name: z.string(),
            rows: side,
            columns: side,
            creatures: whole(0, LIMITS.side ** 2),
            text: z.string(),
          }),
        ),
      ),
    })
    .optional(),
};

/** A batch from the queue is only data, and is trusted no more than a file. Its boards and programs are read as files are. */
export function checkBatch(data: unknown, { allowCode }: { allowCode: boolean }): Batch {
  const batch = check(batchSchema, data, []) as Batch;
  if ((batch.collect.is === 'pairs') !== (batch.against !== undefined))
    throw new Error('only pairs have two scenarios');
  const { scenario, against } = batch;
  const checked = {
    ...batch,
    scenario: checkScenario(scenario, batch),
    against: against && checkScenario(against, batch),
  };
  const hasCode = [checked.scenario, checked.against].some((spec) => spec && codeIn(spec).length > 0);
  if (hasCode && !allowCode) throw new Error('it has code, and this worker takes none from this queue');
  return checked;
}

function checkScenario(data: ScenarioSpec, { firstRun, runs, engine, collect }: Batch): ScenarioSpec {
  const game = resolveGame(data.game);
  const spec = check(schemaFor(game), data, ['scenario']) as ScenarioSpec;
  const { species, levels, board, isMirrored, entrants } = spec;
  const builtIn = game.builtInSpecies.length;
  const isOfTwo = isMirrored || entrants || collect.is === 'duels' || collect.is === 'leads';
  const fits =
    game.speciesNames === 'any' ? species.length <= builtIn + LIMITS.species : species.length === builtIn;
  if (!fits || (isOfTwo && species.length !== 2))
    throw new Error(`${game.name} cannot have ${species.length} species`);
  if (
    (!levels || board.population) &&
    species.some(({ name }) => !Object.hasOwn(board.population ?? {}, name))
  ) {
    throw new Error('the population does not fit the species');
  }
  for (let run = firstRun; levels && run < firstRun + runs; run++) {
    if (!levelOf(levels, run)) throw new Error(`the board of run ${run} is missing`);
  }
  const scenario = scenarioFrom(spec, game);
  const fault = scenario.boards.fault();
  if (fault) throw new Error(`the board ${fault.problem}`);
  compiledFormulas(scenario);
  checkEngine([scenario], engine);
  return spec;
}

const schemaFor = memoised((game: Game): z.ZodType => {
  const settings = settingsOf(game).filter(({ home }) => home === 'scenario');
  // A file may leave these to their defaults, but a scenario has them filled in.
  const filled = settings.filter((setting) => setting.default !== undefined && !setting.isOptional);
  return z
    .strictObject({ rules: z.strictObject({}), ...shapeOf(settings), ...SCENARIO_FIELDS })
    .refine(
      (spec) => filled.every(({ key }) => valueAt(spec, pathOf(key)) !== undefined),
      'a setting is missing',
    );
});

function check(schema: z.ZodType, data: unknown, within: readonly string[]): unknown {
  const parsed = schema.safeParse(data);
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  throw new Error(`${[...within, ...path].join('.')}: ${message}`);
}
