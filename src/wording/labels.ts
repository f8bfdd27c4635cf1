// Settings and figures in a designer's words, for sentences. Files and commands keep the keys.

import type { Experiment } from '../experiment/experiment.js';
import { nameOfFigure } from '../experiment/figure-names.js';
import { pathOf } from '../experiment/settings/table.js';
import type { FigureName, SweptValue } from '../experiment/spec.js';
import { BUILT_IN, type Game } from '../games/game.js';
import { capitalised, counted, isPlural, listed } from '../input/words.js';
import {
  BUILT_IN_MEASURES,
  FINAL_MEAN,
  type Figure,
  type Headings,
  isBuiltIn,
  type Kind,
  type Measure,
  SURVIVAL_RATE,
  TURNS_MEAN,
  UNDECIDED_RATE,
} from '../stats/measures.js';

/** How a study's sentences name things. */
export interface Naming {
  figure(name: FigureName): string;
  /** One scenario's value for each swept key, as a clause that can follow "when". */
  settings(keys: readonly string[], swept: readonly SweptValue[]): string;
}

type Quantity = FigureName & { readonly kind: Kind };
type RuleWords = Pick<Game, 'ruleUnit' | 'ruleWords'>;

/** The start is left out after a clause that has the same, as in "the board has 9 rows and 9 columns". */
type Clause = readonly [start: string, rest: string];

interface Words {
  readonly name: string;
  clause?(value: SweptValue): Clause;
}

/** By a key, or by the section that it is in. */
const SETTINGS: Readonly<Record<string, (name: string) => Words>> = {
  turns: () => ({ name: 'the turn limit' }),
  'board.rows': () => ({ name: 'the number of rows', clause: (rows) => boardHas(rows, 'row') }),
  'board.columns': () => ({
    name: 'the number of columns',
    clause: (columns) => boardHas(columns, 'column'),
  }),
  'board.population': (name) => ({
    name: `the starting number of ${name}`,
    clause: (amount) => [
      'the board starts with',
      `${amount} ${amount === 1 && isPlural(name) ? `of the ${name}` : name}`,
    ],
  }),
  'board.zones': (name) => ({ name: `the starting zone of ${name}` }),
  'board.terrain': (name) => ({ name: `the amount of ${name}` }),
  'board.files': () => ({ name: 'the set of levels' }),
  'board.jitter': () => ({ name: 'the number of random moves before a game' }),
  'board.wrap': () => ({
    name: 'wrapping at the edges',
    clause: (wraps) => ['the edges', wraps ? 'wrap' : 'do not wrap'],
  }),
  'board.coin_seed': () => ({ name: 'the coin seed' }),
  rules: (name) => ({ name: `“${name.replaceAll('_', ' ')}”` }),
  species: (name) => ({
    name: `who plays ${name}`,
    clause: (player) => [`${player === BUILT_IN ? 'the built-in behaviour' : player} plays`, name],
  }),
};

const UNITS = new Map([
  [FINAL_MEAN.name, 'creature'],
  [TURNS_MEAN.name, 'turn'],
]);

export function inWords({ game }: { readonly game: RuleWords }): Naming {
  return {
    figure: (name) => `the ${figureLabel(name)}`,
    settings: (keys, swept) => describeValues(game, keys, swept),
  };
}

/** Such as "beetles starve after 4 turns and breed every 10 turns". */
export function describeValues(
  game: RuleWords,
  keys: readonly string[],
  swept: readonly SweptValue[],
): string {
  const groups: { start: string; rests: string[] }[] = [];
  for (const [axis, key] of keys.entries()) {
    const { name, clause } = wordsFor(key, game);
    const [start, rest] = clause?.(swept[axis]) ?? [`${name} is`, valueLabel(game, key, swept[axis])];
    if (groups.at(-1)?.start !== start) groups.push({ start, rests: [] });
    groups[groups.length - 1].rests.push(rest);
  }
  const clauses = groups.map(({ start, rests }) => `${start} ${listed(rests, 'and')}`);
  return groups.length < keys.length ? clauses.join(', and ') : listed(clauses, 'and');
}

/** Such as "the starting number of ants", for `board.population.ants`. */
export function settingLabel(key: string, game: RuleWords = {}): string {
  return wordsFor(key, game).name;
}

/** The keys of a factor: one, or several that are swept together. */
export function keysOfFactor({ sweep }: Pick<Experiment, 'sweep'>, factor: string): string[] {
  return sweep.some(({ key }) => key === factor) ? [factor] : factor.split(' & ');
}

export function factorLabel(experiment: Experiment, factor: string): string {
  const labels = keysOfFactor(experiment, factor).map((key) => settingLabel(key, experiment.game));
  // "The number of rows & columns" fits an axis, where the two in full would be cut short to the first.
  const start = labels[0].replace(/\S+$/, '');
  const isShared = labels.every((label) => label.startsWith(start));
  return labels
    .map((label, index) => (isShared && index > 0 ? label.slice(start.length) : label))
    .join(' & ');
}

/** For an axis, a selector or a column, such as "Beetle starvation time (turns)". */
export function factorTitle(experiment: Experiment, factor: string): string {
  const unit = factor.startsWith('rules.') && experiment.game.ruleUnit;
  const label = factorLabel(experiment, factor).replace(/(^|& )the |[“”]/g, '$1');
  return capitalised(label) + (unit ? ` (${unit}s)` : '');
}

export function valueLabel({ ruleUnit }: RuleWords, key: string, value: SweptValue): string {
  const unit = key === 'turns' ? 'turn' : key.startsWith('rules.') && ruleUnit;
  return unit && typeof value === 'number' ? counted(value, unit) : String(value);
}

/** A species and its verb, such as "ants win" or "red wins". */
export function doing(species: string, verb: string): string {
  return `${species} ${verb}${isPlural(species) ? '' : 's'}`;
}

function wordsFor(key: string, game: RuleWords): Words {
  const path = pathOf(key);
  const [section, name] = [path.slice(0, -1).join('.'), String(path.at(-1))];
  const rule = section === 'rules' && game.ruleWords?.[name];
  if (!rule) return (SETTINGS[key] ?? SETTINGS[section])?.(name) ?? { name: key };
  const [subject, ...verb] = rule.clause.split(' ');
  return {
    name: rule.name,
    clause: (value) => [subject, `${verb.join(' ')} ${valueLabel(game, key, value)}`],
  };
}

function boardHas(count: SweptValue, noun: string): Clause {
  return ['the board has', counted(Number(count), noun)];
}

/** Such as "share of wins for ants". */
export function figureLabel({ species, measure }: FigureName): string {
  if (measure === UNDECIDED_RATE.name) return 'share of undecided games';
  if (measure === SURVIVAL_RATE.name) return `survival rate for ${species}`;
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
