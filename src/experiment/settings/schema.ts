import { z } from 'zod';
import { type Game, MODULE_PATH } from '../../games/game.js';
import { BUILT_IN_GAMES } from '../../games/index.js';
import { listed } from '../../input/words.js';
import { type Setting, settingsOf } from './table.js';
import { byName, mustBe, oneOf, schemaOf, section } from './value-schemas.js';
import { type ExperimentSettings, TOGETHER } from './written.js';

const BUILT_IN_NAMES = BUILT_IN_GAMES.map(({ name }) => name);

const notAGame = mustBe(listed([...BUILT_IN_NAMES, 'the path of a module such as ./wolves.ts'], 'or'));
const modulePath = z.string().regex(MODULE_PATH, { error: notAGame });

export const gameSchema = z.union([oneOf(BUILT_IN_NAMES), modulePath], { error: notAGame });

/** Without a game, it allows all that a user's own game could. */
export function settingsSchema(game?: Game): z.ZodType<ExperimentSettings> {
  const isBuiltIn = game !== undefined && !game.code;
  return section({
    $schema: z.string().optional(),
    game: isBuiltIn ? oneOf([game.name]) : modulePath,
    ...shapeOf(settingsOf(game), isBuiltIn),
  }) as z.ZodType<ExperimentSettings>;
}

/** The settings' schemas, nested as their dotted keys are. */
export function shapeOf(settings: readonly Setting[], needsBoard = true): Record<string, z.ZodType> {
  const shape: Record<string, z.ZodType> = {};
  for (const setting of settings) {
    const [first, ...rest] = setting.key.split('.');
    if (rest.length === 0) shape[first] = leafOf(setting);
    else if (!shape[first]) {
      const within = settings.filter(({ key }) => key.startsWith(`${first}.`));
      const inner = section(
        Object.fromEntries(within.map((row) => [row.key.slice(first.length + 1), leafOf(row)])),
      );
      shape[first] = first === 'board' && needsBoard ? inner : mayBeEmpty(inner);
    }
  }
  return shape;
}

/** For editors. The build writes it to experiment.schema.json. */
export function experimentJsonSchema(): object {
  const schema = z.union([...BUILT_IN_GAMES, undefined].map(settingsSchema));
  return z.toJSONSchema(schema.meta({ title: 'Formicary experiment' }), { io: 'input', target: 'draft-7' });
}

function leafOf({ type, names, label, default: value }: Setting): z.ZodType {
  const single = schemaOf(type);
  if (type.is === 'sweep') {
    const withTogether = z.object({ [TOGETHER]: byName(single).optional() }, { error: mustBe('a section') });
    return mayBeEmpty(withTogether.catchall(single)).describe(label);
  }
  if (!names) return single.optional().describe(value == null ? label : `${label} Default ${value}.`);
  const all =
    names === 'any'
      ? byName(single)
      : section(Object.fromEntries(names.map((name) => [name, single.optional()])));
  return mayBeEmpty(all).describe(label);
}

/** A heading whose lines are all commented out reads as null. */
function mayBeEmpty(schema: z.ZodType): z.ZodType {
  return schema.nullish().transform((value) => value ?? undefined);
}
