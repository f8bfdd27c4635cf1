import type { Game } from '../../games/game.js';
import { alphabetically } from '../../input/words.js';
import { valueAt, withValueAt } from './access.js';
import { type Setting, settingsOf } from './table.js';
import type { ExperimentSettings } from './written.js';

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
