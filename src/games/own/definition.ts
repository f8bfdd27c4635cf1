import { InputError } from '../../input/input-error.js';
import { LIMITS } from '../../input/limits.js';
import { grouped, quoted } from '../../input/words.js';
import { BUILT_IN_MEASURES } from '../../stats/measures.js';
import { OTHER_COLUMNS, RUN_FACTS, SPECIES_FACTS } from '../../stats/outcomes.js';
import type { Code, Defaults, Legend, RuleValue, Supervisor, Terrain } from '../game.js';
import { isLegend, Meanings } from '../maps/legend.js';
import { shown, unknownName } from '../misuse.js';
import { type CreatureClass, creatureClass } from './creature.js';
import type { Creature } from './group.js';
import type { CheckedWorld } from './world.js';

type Hook = (world: CheckedWorld, side?: string) => unknown;

/** What a module gave to `defineGame`, checked and with its defaults filled in. */
export interface Definition {
  readonly title?: string;
  readonly species: readonly string[];
  readonly rules: Readonly<Record<string, RuleValue>>;
  readonly defaults: Defaults;
  readonly Creature: CreatureClass;
  readonly layers: Readonly<Record<string, number>>;
  readonly terrain: readonly Terrain[];
  readonly legend?: Legend;
  readonly setup?: Hook;
  readonly playTurn: Hook;
  readonly winner?: Hook;
  readonly measures: Readonly<Record<string, Hook>>;
  /** `stage` is what messages call it. */
  readonly series: readonly { readonly name: string; readonly stage: string; readonly valueIn: Hook }[];
  readonly maps: readonly string[];
  readonly shading: Readonly<Record<string, (world: CheckedWorld, square: number) => unknown>>;
  readonly headline?: string;
  readonly label?: (creature: Creature, world: CheckedWorld) => unknown;
  readonly score?: Hook;
  readonly guess?: Hook;
  /** Infinite by default. */
  readonly lookAhead: number;
}

const KEYS = `title species rules defaults traits layers terrain legend setup playTurn winner measures
  label shading series maps headline score lookAhead guess`.split(/\s+/);
const DEFAULTS: Defaults = { rows: 10, columns: 10, turns: 100, until: 'decided' };

/** A measure shares its names with the columns of runs.csv, the facts of a run and the built-in measures. */
const TAKEN = [...OTHER_COLUMNS, ...RUN_FACTS, ...BUILT_IN_MEASURES.map(({ name }) => name)];

const checked = new WeakMap<object, Definition>();

/** Loads the module and checks its game, once for each copy. Throws `InputError`. */
export function definitionOf(code: Code, supervisor: Supervisor): Definition {
  const exported = supervisor.load(code);
  if (!isSection(exported)) {
    const problem =
      exported === undefined ? 'has no default export' : `exports ${shown(exported)}, not a game`;
    throw new InputError(problem, {
      file: code.file,
      hint: "Write: export default defineGame({ species: ['…'], playTurn(world) {} })",
    });
  }
  try {
    const definition = checked.get(exported) ?? supervisor.run(() => check(exported));
    checked.set(exported, definition);
    return definition;
  } catch (error) {
    throw error instanceof InputError ? new InputError(error.problem, { file: code.file }) : error;
  }
}

function check(game: Record<string, unknown>): Definition {
  checkKeys(game, 'a key of a game', KEYS);
  const species = namesOf(game.species, 'species', LIMITS.species);
  const layers = named(game.layers, 'layers', numberOf);
  const terrain = terrainOf(game.terrain);
  const facts = [...TAKEN, ...species.flatMap((name) => SPECIES_FACTS.map((fact) => `${name}_${fact}`))];
  refuseRepeats([...Object.keys(layers), ...terrain.map(({ name }) => name)], 'layers and terrain');
  const hookOf = (key: string): Hook => functionOf(game[key], key).bind(game);
  const optional = (key: string): Hook | undefined => (game[key] === undefined ? undefined : hookOf(key));
  return {
    title: game.title === undefined ? undefined : titleOf(game.title),
    species,
    rules: named(game.rules, 'rules', ruleOf),
    defaults: defaultsOf(game.defaults),
    Creature: creatureClass(named(game.traits, 'traits', traitOf, ['species', 'square'])),
    layers,
    terrain,
    legend: legendOf(game.legend, species, terrain),
    setup: optional('setup'),
    playTurn: hookOf('playTurn'),
    winner: optional('winner'),
    measures: named(game.measures, 'measures', functionOf, facts),
    series: Object.entries(named(game.series, 'series', functionOf)).map(([name, valueIn]) => ({
      name,
      stage: `the series ${name}`,
      valueIn,
    })),
    shading: named(
      game.shading,
      'shading',
      functionOf,
      Object.keys(layers),
    ) as object as Definition['shading'],
    maps: namesOf(game.maps, 'maps', LIMITS.names),
    headline:
      game.headline === undefined || typeof game.headline === 'string'
        ? game.headline
        : mustBe('headline', "a measure's name", game.headline),
    label: optional('label') as Definition['label'],
    score: optional('score'),
    guess: optional('guess'),
    lookAhead: lookAheadOf(game.lookAhead ?? Infinity),
  };
}

function namesOf(value: unknown, key: string, most: number): string[] {
  if (value === undefined) return [];
  if (!Array.isArray(value)) mustBe(key, 'a list of names', value);
  checkCount(value.length, key, most);
  const names = Array.from(value, (name) => nameOf(name, key));
  refuseRepeats(
    names.map((name) => name.toLowerCase()),
    key,
  );
  return names;
}

function lookAheadOf(value: unknown): number {
  if (typeof value === 'number' && value >= 1 && Math.floor(value) === value) return value;
  return mustBe('lookAhead', 'a whole number of turns, 1 or more', value);
}

function defaultsOf(value: unknown): Defaults {
  const given = sectionOf(value, 'defaults');
  checkKeys(given, 'a key of defaults', Object.keys(DEFAULTS));
  const whole = (key: 'rows' | 'columns' | 'turns', most: number): number => {
    const number = given[key] ?? DEFAULTS[key];
    if (typeof number === 'number' && Number.isInteger(number) && number >= 1 && number <= most)
      return number;
    return mustBe(`defaults.${key}`, `a whole number from 1 to ${grouped(most)}`, number);
  };
  const { until = DEFAULTS.until } = given;
  if (until !== 'decided' && until !== 'last_turn') mustBe('defaults.until', 'decided or last_turn', until);
  return {
    rows: whole('rows', LIMITS.side),
    columns: whole('columns', LIMITS.side),
    turns: whole('turns', LIMITS.turns),
    until,
  };
}

function terrainOf(value: unknown): Terrain[] {
  const entries = Object.entries(Array.isArray(value) ? value : sectionOf(value, 'terrain'));
  checkCount(entries.length, 'kinds of terrain', LIMITS.terrain);
  if (Array.isArray(value)) return Array.from(value, (name) => ({ name: nameOf(name, 'terrain') }));
  return entries.map(([character, name]) => {
    if (!/^[^.\s\p{C}\p{M}]$/u.test(character)) {
      mustBe('a key of terrain', "one visible character other than a dot, as in { '#': 'wall' }", character);
    }
    return { name: nameOf(name, 'terrain'), character };
  });
}

function legendOf(value: unknown, names: readonly string[], terrain: readonly Terrain[]): Legend | undefined {
  if (value === undefined) return undefined;
  if (!isLegend(value)) mustBe('legend', "symbols with names, as in { '#': 'wall', '.': [] }", value);
  const species = names.map((name) => ({ name, letter: '' }));
  Meanings.of(value, { species, terrain }, (_, problem) => new InputError(`in the legend, ${problem}`));
  return Object.fromEntries(Object.entries(value).map(([symbol, meaning]) => [symbol, [meaning].flat()]));
}

function titleOf(value: unknown): string {
  if (typeof value === 'string' && /^\P{Cc}{1,100}$/u.test(value)) return value;
  return mustBe('title', 'one line of at most 100 characters', value);
}

function ruleOf(value: unknown, key: string): RuleValue {
  if (typeof value === 'boolean' || typeof value === 'string' || Number.isFinite(value))
    return value as RuleValue;
  return mustBe(key, 'a finite number, a boolean or a text', value);
}

function traitOf(value: unknown, key: string): RuleValue {
  if (
    typeof value === 'boolean' ||
    typeof value === 'string' ||
    (typeof value === 'number' && !Number.isNaN(value))
  )
    return value;
  return mustBe(key, 'a number, a boolean or a text', value);
}

function numberOf(value: unknown, key: string): number {
  return typeof value === 'number' && !Number.isNaN(value) ? value : mustBe(key, 'a number', value);
}

function functionOf(value: unknown, key: string): Hook {
  if (typeof value !== 'function') mustBe(key, 'a function', value);
  // Only async functions and generators have a tag, and neither does its work when called.
  if (Symbol.toStringTag in value) throw new InputError(`${key} cannot be async or a generator`);
  return value as Hook;
}

/** A section whose keys are names that the user chose. */
function named<Value>(
  section: unknown,
  key: string,
  checkValue: (value: unknown, key: string) => Value,
  taken: readonly string[] = [],
): Record<string, Value> {
  const entries = Object.entries(sectionOf(section, key));
  checkCount(entries.length, key, LIMITS.names);
  return Object.fromEntries(
    entries.map(([name, value]) => [nameOf(name, key, taken), checkValue(value, `${key}.${name}`)]),
  );
}

/** Names go into columns, settings, expressions and the source of `creatureClass`. */
function nameOf(name: unknown, key: string, taken: readonly string[] = []): string {
  if (typeof name !== 'string' || !/^[a-zA-Z]\w{0,39}$/.test(name)) {
    mustBe(
      `a name in ${key}`,
      'at most 40 letters (a to z), digits and underscores, starting with a letter',
      name,
    );
  }
  if (taken.includes(name) || name in Object.prototype) {
    throw new InputError(`${quoted(name)} in ${key} already has a meaning; choose another name`);
  }
  return name;
}

function sectionOf(value: unknown, key: string): Record<string, unknown> {
  if (value === undefined) return {};
  return isSection(value) ? value : mustBe(key, 'a plain object', value);
}

function isSection(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === '[object Object]';
}

function checkKeys(section: object, what: string, known: readonly string[]): void {
  const unknown = Object.keys(section).find((key) => !known.includes(key));
  if (unknown !== undefined) throw new InputError(unknownName(unknown, what, known));
}

function checkCount(count: number, what: string, limit: number): void {
  if (count > limit) throw new InputError(`${grouped(count)} ${what} is past the limit of ${limit}`);
}

function refuseRepeats(names: readonly string[], key: string): void {
  const repeated = names.find((name, index) => names.indexOf(name) !== index);
  if (repeated !== undefined) throw new InputError(`${quoted(repeated)} is in ${key} twice`);
}

function mustBe(key: string, what: string, value: unknown): never {
  throw new InputError(
    value === undefined
      ? `${key} is missing; it must be ${what}`
      : `${key} must be ${what}, not ${shown(value)}`,
  );
}
