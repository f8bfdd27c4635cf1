// Settings and figures in a designer's words, for sentences. Files and commands keep the keys.

import type { Experiment } from '../experiment/experiment.js';
import { keyOf, nameOfFigure } from '../experiment/figure-names.js';
import { pathOf } from '../experiment/settings/table.js';
import type { FigureName, SweptValue } from '../experiment/spec.js';
import { describeSettings } from '../experiment/sweep-design.js';
import { counted, listed } from '../input/words.js';
import {
  BUILT_IN_MEASURES,
  FINAL_MEAN,
  type Figure,
  type Headings,
  isBuiltIn,
  type Kind,
  type Measure,
  TURNS_MEAN,
  UNDECIDED_RATE,
} from '../stats/measures.js';

/** How a study's sentences name things. */
export interface Naming {
  figure(name: FigureName): string;
  /** One scenario's value for each swept key. */
  settings(keys: readonly string[], swept: readonly SweptValue[]): string;
}

type Quantity = FigureName & { readonly kind: Kind };

/** By a key, or by the section that it is in. */
const SETTINGS: Readonly<Record<string, (name: string) => string>> = {
  turns: () => 'the turn limit',
  'board.rows': () => 'the number of rows',
  'board.columns': () => 'the number of columns',
  'board.population': (name) => `the starting number of ${name}`,
  'board.zones': (name) => `the starting zone of ${name}`,
  'board.terrain': (name) => `the amount of ${name}`,
  'board.files': () => 'the set of levels',
  'board.jitter': () => 'the number of random moves before a game',
  'board.wrap': () => 'wrapping at the edges',
  'board.coin_seed': () => 'the coin seed',
  rules: (name) => `the “${name.replaceAll('_', ' ')}” rule`,
  species: (name) => `the behaviour of ${name}`,
};

const UNITS = new Map([
  [FINAL_MEAN.name, 'creature'],
  [TURNS_MEAN.name, 'turn'],
]);

/** For the terminal, whose reader will type the keys. */
export const BY_KEYS: Naming = {
  figure: keyOf,
  settings: (keys, swept) =>
    describeSettings(
      keys.map((key) => ({ key })),
      swept,
    ),
};

/** For a page, which may be forwarded to someone who has never seen the keys. */
export function inWords(experiment: Experiment): Naming {
  return {
    figure: (name) => `the ${figureLabel(name)}`,
    settings: (keys, swept) =>
      listed(
        keys.map((key, axis) => `${settingLabel(key)} at ${valueLabel(experiment, key, swept[axis])}`),
        'and',
      ),
  };
}

/** Such as "the starting number of ants", for `board.population.ants`. */
export function settingLabel(key: string): string {
  const path = pathOf(key);
  const label = SETTINGS[key] ?? SETTINGS[path.slice(0, -1).join('.')];
  return label?.(path[path.length - 1]) ?? key;
}

/** Of a factor: one swept key, or several that are swept together. */
export function factorLabel({ sweep }: Experiment, factor: string): string {
  const keys = sweep.some(({ key }) => key === factor) ? [factor] : factor.split(' & ');
  return keys.map(settingLabel).join(' together with ');
}

export function valueLabel({ game }: Experiment, key: string, value: SweptValue): string {
  const unit = key === 'turns' ? 'turn' : key.startsWith('rules.') && game.ruleUnit;
  return unit && typeof value === 'number' ? counted(value, unit) : String(value);
}

/** Such as "share of wins for ants". */
export function figureLabel({ species, measure }: FigureName): string {
  if (measure === UNDECIDED_RATE.name) return 'share of undecided games';
  if (measure === TURNS_MEAN.name) return 'mean length of a game';
  const builtIn = BUILT_IN_MEASURES.find(({ name }) => name === measure);
  return builtIn ? `${builtIn.label.toLowerCase()} for ${species}` : `measure “${measure}”`;
}

/** What a sentence or a chart is about, such as "the share of games with “coexist”". */
export function subjectOf(settings: Pick<Experiment, 'species' | 'measures'>, figure: Figure): string {
  const { name, kind } = figure.measure;
  if (isBuiltIn(name)) return `the ${figureLabel(nameOfFigure(settings, figure))}`;
  if (name.includes('@')) return `the figure “${name}”`;
  return kind === 'rate' ? `the share of games with “${name}”` : `the mean of “${name}”`;
}

export function headingsOf({ headings, name, label }: Measure): Headings {
  return headings ?? { terminal: name, table: `${label} for`, chart: `${label} for` };
}

/** The unit of a difference in a figure, in the singular. A user's mean has none. */
export function unitOf({ kind, measure }: Quantity): string | undefined {
  return kind === 'rate' ? 'point' : UNITS.get(measure);
}

/** A distance from a figure, such as "1.5 points" or "2 turns". */
export function marginLabel(quantity: Quantity, margin: number): string {
  const amount = Number((quantity.kind === 'rate' ? 100 * margin : margin).toPrecision(4));
  const unit = unitOf(quantity);
  return unit ? `${amount} ${unit}${amount === 1 ? '' : 's'}` : String(amount);
}
