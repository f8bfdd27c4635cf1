import { z } from 'zod';
import { Source } from '../../experiment/settings/raw-settings.js';
import { SIDE, TURNS, whole } from '../../experiment/settings/table.js';
import { schemaOf } from '../../experiment/settings/value-schemas.js';
import { InputError } from '../../input/input-error.js';
import { LIMITS } from '../../input/limits.js';
import { grouped } from '../../input/words.js';
import type { DuelConditions } from './schedule.js';

export interface ConditionOptions extends Partial<Omit<DuelConditions, 'seed'>> {
  readonly seed?: string | number;
}

export const DEFAULT_BOARDS = 100;

const conditionsSchema = z.object({
  rows: schemaOf(SIDE).default(15),
  columns: schemaOf(SIDE).default(15),
  population: schemaOf(whole(1, LIMITS.side ** 2)).default(10),
  turns: schemaOf(TURNS).default(500),
  runs: schemaOf(whole(1, LIMITS.tournamentBoards)).default(DEFAULT_BOARDS),
  seed: z.coerce.string().min(1, { error: 'is empty' }).default('1'),
});

export function readConditions(options: ConditionOptions): DuelConditions {
  const conditions = Source.ofOptions.check(conditionsSchema, options) as DuelConditions;
  const { rows, columns, population } = conditions;
  if (2 * population <= rows * columns) return conditions;
  throw new InputError(
    `two sides of ${grouped(population)} do not fit on ${grouped(rows * columns)} squares`,
    {
      hint: 'Lower --population, or raise --rows and --columns.',
    },
  );
}
