import type { Game, RuleValue } from '../../games/game.js';
import { LIMITS } from '../../input/limits.js';

/** What a setting may hold. schema.ts checks each of these. */
export type ValueType =
  | { readonly is: 'whole' | 'fraction'; readonly min: number; readonly max: number }
  | { readonly is: 'word'; readonly words: readonly string[] }
  | { readonly is: 'zone'; readonly terrain: readonly string[] | 'any' }
  | {
      readonly is:
        | 'number'
        | 'boolean'
        | 'text'
        | 'rule'
        | 'seed'
        | 'behaviour'
        | 'patterns'
        | 'letter'
        | 'amount'
        | 'meaning'
        | 'sweep'
        | 'bounds';
    };

/** The schema, sweeps, `--set`, `list`, the queue's check and saved experiments all go by these rows. */
export interface Setting {
  readonly key: string;
  readonly label: string;
  readonly type: ValueType;
  readonly default?: RuleValue | null;
  /** Its default is left out of the experiment, so that adding the setting changes no hash. */
  readonly isOptional?: boolean;
  /** Makes it a section, with a value for each of these names. */
  readonly names?: readonly string[] | 'any';
  readonly canSweep?: boolean;
  /** Whether each scenario holds it or only the experiment does. Without a home, loading turns it into something else. */
  readonly home?: 'scenario' | 'experiment';
}

export function whole(min: number, max: number): ValueType {
  return { is: 'whole', min, max };
}

export const TURNS = whole(0, LIMITS.turns);
export const SIDE = whole(1, LIMITS.side);
export const RUNS = whole(1, LIMITS.runs);

export const MAX_COIN_SEED = 2 ** 31 - 1;

const SWEPT = { canSweep: true, home: 'scenario' } as const;

/** In the order in which a manifest has them. Without a game: all that any game could allow. */
export function settingsOf(game?: Game): Setting[] {
  const species = game?.speciesNames ?? 'any';
  const takes = (key: Game['settings'][number]): boolean => game?.settings.includes(key) ?? true;
  const terrain = game?.terrain.map(({ name }) => name) ?? 'any';
  const rows: (Setting | false)[] = [
    {
      key: 'seed',
      label: 'The same seed gives the same results.',
      type: { is: 'seed' },
      default: 1,
      home: 'scenario',
    },
    {
      key: 'runs',
      label:
        'For each scenario (default 1000), or for each loaded board (default 1, or 1000 with jitter or a population).',
      type: RUNS,
      home: 'experiment',
    },
    {
      key: 'turns',
      label: 'The most that a game may last.',
      type: TURNS,
      default: game?.defaults.turns,
      ...SWEPT,
    },
    {
      key: 'until',
      label: 'End once the game is decided, or play on regardless.',
      type: { is: 'word', words: ['decided', 'last_turn'] },
      default: game?.defaults.until,
      home: 'scenario',
    },
    {
      key: 'precision',
      label: 'End a scenario early, once its rates are known to plus or minus this.',
      type: { is: 'fraction', min: 0.0001, max: 0.5 },
      default: null,
      home: 'experiment',
    },
    {
      key: 'output.runs',
      label: 'Whether to write runs.csv.',
      type: { is: 'boolean' },
      default: true,
      home: 'experiment',
    },
    {
      key: 'output.curve_every',
      label: 'Write every nth turn of the curves.',
      type: whole(1, LIMITS.turns),
      default: 1,
      home: 'experiment',
    },
    { key: 'board.rows', label: 'Rows of the board.', type: SIDE, default: game?.defaults.rows, ...SWEPT },
    {
      key: 'board.columns',
      label: 'Columns of the board.',
      type: SIDE,
      default: game?.defaults.columns,
      ...SWEPT,
    },
    {
      key: 'board.population',
      label: 'How many of each species to place at random: a number, or a share of the squares such as 30%.',
      type: { is: 'amount' },
      names: species,
      ...SWEPT,
    },
    {
      key: 'board.zones',
      label:
        'Where a species is placed: left, right, top or bottom, its rows and columns, or a terrain of the maps.',
      type: { is: 'zone', terrain },
      names: species,
      ...SWEPT,
    },
    terrain.length > 0 && {
      key: 'board.terrain',
      label: 'How much of each terrain to place on free squares: a number, or a share such as 10%.',
      type: { is: 'amount' },
      names: terrain,
      ...SWEPT,
    },
    {
      key: 'board.files',
      label: 'Board files to load, such as levels/*.txt.',
      type: { is: 'patterns' },
      ...SWEPT,
    },
    {
      key: 'board.legend',
      label:
        'What each symbol of the board files puts on its square: a species, a terrain, a list of both, or [].',
      type: { is: 'meaning' },
      names: 'any',
      isOptional: true,
      home: 'scenario',
    },
    {
      key: 'board.jitter',
      label: 'How many times to move a creature of a loaded board one square, before each run.',
      type: whole(0, LIMITS.jitter),
      default: 0,
      isOptional: true,
      ...SWEPT,
    },
    takes('board.wrap') && {
      key: 'board.wrap',
      label: 'Whether opposite edges are joined.',
      type: { is: 'boolean' },
      default: false,
      isOptional: true,
      ...SWEPT,
    },
    takes('board.coin_seed') && {
      key: 'board.coin_seed',
      label: 'The coin seed of every run, instead of one drawn for each.',
      type: whole(1, MAX_COIN_SEED),
      ...SWEPT,
    },
    ...rulesOf(game),
    {
      key: 'species',
      label: 'Who plays each species: a file of your own or, in your own game, random, greedy or mcts:N.',
      type: { is: 'behaviour' },
      names: species,
      canSweep: true,
    },
    takes('letters') && {
      key: 'letters',
      label: 'The letter of a species in frames and board files.',
      type: { is: 'letter' },
      names: species,
    },
    {
      key: 'inline',
      label: 'Board and species files given as text, by the names that other settings use.',
      type: { is: 'text' },
      names: 'any',
    },
    {
      key: 'sweep',
      label: 'Values to try for turns, or for settings under board, rules or species.',
      type: { is: 'sweep' },
      names: 'any',
    },
    {
      key: 'sample',
      label: 'Play about this many scenarios from all over the sweep, instead of every combination.',
      type: whole(1, LIMITS.scenarios),
      home: 'experiment',
    },
    {
      key: 'measures',
      label: "Further things to measure, each an expression over a run's facts.",
      type: { is: 'text' },
      names: 'any',
    },
    {
      key: 'headline',
      label: 'The figure that the answer leads with: any key that expect takes.',
      type: { is: 'text' },
      isOptional: true,
    },
    {
      key: 'expect',
      label: 'A balance gate, by SPECIES.MEASURE or the name of a measure. With @LEVEL, for each such board.',
      type: { is: 'bounds' },
      names: 'any',
    },
  ];
  return rows.filter((row) => row !== false);
}

function rulesOf(game: Game | undefined): Setting[] {
  if (!game)
    return [{ key: 'rules', label: "The game's rules.", type: { is: 'rule' }, names: 'any', ...SWEPT }];
  const typeOf = (value: RuleValue): ValueType => {
    if (game.ruleUnit) return whole(1, LIMITS.runs);
    return { is: typeof value === 'number' ? 'number' : typeof value === 'boolean' ? 'boolean' : 'text' };
  };
  return Object.entries(game.defaultRules).map(([name, value]) => ({
    key: `rules.${name}`,
    label: 'A rule of the game.',
    type: typeOf(value),
    default: value,
    ...SWEPT,
  }));
}

const SECTIONS = settingsOf().flatMap(({ key, names }) => (names ? [key] : []));

/** The steps to a key's value. A name in a section may have dots in it, so it is not split. */
export function pathOf(key: string): string[] {
  const section = SECTIONS.find((start) => key.startsWith(`${start}.`));
  return section ? [...section.split('.'), key.slice(section.length + 1)] : key.split('.');
}

/** The row that describes a single value, such as `board.population.ants`. */
export function settingAt(settings: readonly Setting[], key: string): Setting | undefined {
  return settings.find(({ key: start, names }) => {
    if (!names) return key === start;
    const name = key.startsWith(`${start}.`) ? key.slice(start.length + 1) : '';
    return names === 'any' ? name !== '' : names.includes(name);
  });
}

/** The keys of single values, for a message. */
export function keysOf(settings: readonly Setting[]): string[] {
  return settings.flatMap(({ key, names }) =>
    names ? (names === 'any' ? ['NAME'] : names).map((name) => `${key}.${name}`) : [key],
  );
}
