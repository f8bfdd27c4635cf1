// Reading and writing settings by their keys. Nothing here changes its argument.

import type { Behaviour, Game, SpeciesEntry } from '../../games/game.js';
import { isCode } from '../../games/game.js';
import { alphabetically } from '../../input/words.js';
import { pathOf, type Setting, settingsOf } from './table.js';
import type { ExperimentSettings } from './written.js';

interface WithSpecies {
  readonly species: readonly SpeciesEntry[];
}

export function valueAt(data: unknown, path: readonly string[]): unknown {
  return path.reduce(
    (found, step) => (isSection(found) && Object.hasOwn(found, step) ? found[step] : undefined),
    data,
  );
}

export function withValueAt<Data>(data: Data, [step, ...rest]: readonly string[], value: unknown): Data {
  const inner = rest.length === 0 ? value : withValueAt(valueAt(data, [step]), rest, value);
  return { ...(isSection(data) && data), [step]: inner } as Data;
}

export function isSection(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** A setting of a loaded experiment. For `species.NAME` it is what the file held. */
export function settingIn(experiment: WithSpecies, key: string): unknown {
  const path = pathOf(key);
  if (path[0] !== 'species') return valueAt(experiment, path);
  const entry = experiment.species.find(({ name }) => name === path[1]);
  return entry && behaviourOf(entry);
}

export function withSetting<Settings extends WithSpecies>(
  experiment: Settings,
  key: string,
  value: unknown,
): Settings {
  const path = pathOf(key);
  if (path[0] !== 'species') return withValueAt(experiment, path, value);
  const species = experiment.species.map((entry) =>
    entry.name === path[1] ? withBehaviour(entry, value as Behaviour) : entry,
  );
  return { ...experiment, species };
}

export function behaviourOf({ program, code, player }: SpeciesEntry): Behaviour {
  return code ?? program ?? (player ? { player } : null);
}

export function withBehaviour({ name, letter }: SpeciesEntry, behaviour: Behaviour): SpeciesEntry {
  if (behaviour === null) return { name, letter };
  if (typeof behaviour === 'string') return { name, letter, program: behaviour };
  return isCode(behaviour) ? { name, letter, code: behaviour } : { name, letter, ...behaviour };
}

/** The settings that are kept under their keys, each as given or by default, in one order however they were written. */
export function withDefaults(settings: ExperimentSettings, game: Game): object {
  return settingsOf(game)
    .filter(({ home }) => home)
    .reduce((filled, setting) => {
      const path = setting.key.split('.');
      return withValueAt(filled, path, cleaned(setting, valueAt(settings, path)));
    }, {});
}

function cleaned(setting: Setting, given: unknown): unknown {
  if (setting.names) {
    const entries = Object.entries(given ?? {}).sort(([a], [b]) => alphabetically(a, b));
    return entries.length > 0 ? Object.fromEntries(entries) : undefined;
  }
  const value = given ?? setting.default;
  return setting.isOptional && value === setting.default ? undefined : value;
}
