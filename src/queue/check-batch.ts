import { z } from 'zod';
import { boardIndexOf, creatureCount } from '../experiment/scenario.js';
import { gameNamed } from '../games/index.js';
import { LIMITS } from '../input/limits.js';
import type { Batch } from '../runner/batch.js';
import { MAX_BATCH_RUNS } from '../runner/batch-sizer.js';
import { checkEngine } from '../runner/engines.js';

const whole = (min: number, max: number): z.ZodInt => z.int().min(min).max(max);
const size = { rows: whole(1, LIMITS.side), columns: whole(1, LIMITS.side) };
const creatures = whole(0, LIMITS.side ** 2);

const batchSchema = z.object({
  firstRun: whole(1, LIMITS.runs),
  runs: whole(1, MAX_BATCH_RUNS),
  engine: z.string().optional(),
  output: z.union([
    z.literal('outcomes'),
    z.object({ runs: z.boolean(), curve_every: whole(1, LIMITS.turns) }),
  ]),
  scenario: z.object({
    number: whole(1, LIMITS.scenarios),
    swept: z.array(z.union([z.number(), z.string()])),
    game: z.string(),
    seed: z.string(),
    runs: z.int().min(1),
    turns: whole(0, LIMITS.turns),
    until: z.enum(['decided', 'last_turn']),
    rules: z.record(z.string(), whole(1, LIMITS.runs)),
    species: z
      .array(
        z.object({
          name: z.string(),
          letter: z.string().length(1),
          program: z.string().max(LIMITS.speciesBytes).optional(),
        }),
      )
      .min(1),
    boards: z.discriminatedUnion('kind', [
      z.object({
        kind: z.literal('generated'),
        ...size,
        population: z.array(creatures),
        isMirrored: z.boolean().optional(),
      }),
      z.object({
        kind: z.literal('loaded'),
        count: z.int().min(1),
        byIndex: z.preprocess(
          (boards) => ({ ...(boards as object) }),
          z.record(z.string(), z.object({ name: z.string(), ...size, creatures, text: z.string() })),
        ),
      }),
    ]),
  }),
});

/** A batch from the queue is only data, and is trusted no more than a file. Its boards and programs are read as files are. */
export function checkBatch(data: unknown): Batch {
  const parsed = batchSchema.safeParse(data);
  if (!parsed.success) {
    throw new Error(`${parsed.error.issues[0].path.join('.')}: ${parsed.error.issues[0].message}`);
  }
  const batch: Batch = parsed.data;
  const { scenario, firstRun, runs } = batch;
  const { boards, species } = scenario;
  const { builtInSpecies, readProgram } = gameNamed(scenario.game);
  if (
    readProgram
      ? species.length > builtInSpecies.length + LIMITS.species
      : species.length !== builtInSpecies.length
  ) {
    throw new Error(`${scenario.game} cannot have ${species.length} species`);
  }
  if (boards.kind === 'generated') {
    const total = creatureCount(boards);
    const fits = boards.population.length === species.length && total <= boards.rows * boards.columns;
    if (!fits || (boards.isMirrored && species.length !== 2)) {
      throw new Error('the population does not fit the board or the species');
    }
  } else {
    for (let run = firstRun; run < firstRun + runs; run++) {
      if (!boards.byIndex[boardIndexOf(boards, run)]) throw new Error(`the board of run ${run} is missing`);
    }
  }
  checkEngine([scenario], batch.engine);
  return batch;
}
