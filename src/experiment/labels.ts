// Settings and figures in a designer's words, for sentences. Files and commands keep the keys.
import { BUILT_IN_MEASURES } from '../stats/measures.js';
import { pathOf } from './settings/table.js';
import type { FigureName } from './spec.js';

const BY_SECTION: Readonly<Record<string, (name: string) => string>> = {
  'board.population': (name) => `${name} at the start`,
  'board.zones': (name) => `zone of ${name}`,
  'board.terrain': (name) => `amount of ${name}`,
  species: (name) => `file of ${name}`,
};

/** Such as "beetle starve after", for `rules.beetle_starve_after`. */
export function settingLabel(key: string): string {
  if (key === 'turns') return 'turn limit';
  const path = pathOf(key);
  const name = path.pop() ?? key;
  return BY_SECTION[path.join('.')]?.(name) ?? name.replaceAll('_', ' ');
}

/** Such as "share of wins for ants". */
export function figureLabel({ species, measure }: FigureName): string {
  if (measure === 'undecided_rate') return 'share of undecided games';
  if (measure === 'turns_mean') return 'average length of a game';
  const builtIn = BUILT_IN_MEASURES.find(({ name }) => name === measure);
  return builtIn ? `${builtIn.label.toLowerCase()} for ${species}` : `measure “${measure}”`;
}
