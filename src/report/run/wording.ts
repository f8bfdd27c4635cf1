// Settings and figures as a designer would say them.
import type { Experiment } from '../../experiment/experiment.js';
import { pathOf } from '../../experiment/settings/table.js';
import type { SweptValue } from '../../experiment/spec.js';
import { counted, listed } from '../../input/words.js';
import { type Figure, TURNS_MEAN } from '../../stats/measures.js';

const LABELS: Record<string, (name: string) => string> = {
  turns: () => 'the turn limit',
  'board.rows': () => 'the number of rows',
  'board.columns': () => 'the number of columns',
  'board.population': (name) => `the starting number of ${name}`,
  'board.zones': (name) => `the starting zone of ${name}`,
  'board.terrain': (name) => `the amount of ${name}`,
  'board.files': () => 'the set of levels',
  'board.jitter': () => 'the number of random moves before a game',
  'board.wrap': () => 'wrapping at the edges',
  rules: (name) => `the “${name.replaceAll('_', ' ')}” rule`,
  species: (name) => `the behaviour of ${name}`,
};

/** Of a factor: one swept key, or several that are swept together. */
export function factorLabel({ sweep }: Experiment, factor: string): string {
  const keys = sweep.some(({ key }) => key === factor) ? [factor] : factor.split(' & ');
  return keys.map(settingLabel).join(' together with ');
}

/** Such as "the turn limit at 50 turns and the number of rows at 10". */
export function settingsInWords(experiment: Experiment, swept: readonly SweptValue[]): string {
  const settings = experiment.sweep.map(
    ({ key }, axis) => `${settingLabel(key)} at ${valueInWords(experiment, key, swept[axis])}`,
  );
  return listed(settings, 'and');
}

/** A built-in game's rules are periods in turns. */
export function valueInWords({ game }: Experiment, key: string, value: SweptValue): string {
  const isInTurns = key === 'turns' || (key.startsWith('rules.') && typeof game.spec === 'string');
  return isInTurns && typeof value === 'number' ? counted(value, 'turn') : String(value);
}

export function figureLabel(
  { species }: Pick<Experiment, 'species'>,
  { measure, species: index }: Figure,
): string {
  if (measure === TURNS_MEAN) return 'the mean length of a game';
  if (measure.label === measure.name) return `“${measure.name}”`;
  return `the ${measure.label.toLowerCase()}${measure.scope === 'species' ? ` for ${species[index].name}` : ''}`;
}

function settingLabel(key: string): string {
  const path = pathOf(key);
  const label = LABELS[key] ?? LABELS[path.slice(0, -1).join('.')];
  return label?.(path[path.length - 1]) ?? key;
}
