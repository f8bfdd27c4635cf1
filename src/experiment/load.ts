import type { SpeciesEntry } from '../games/game.js';
import { gameNamed } from '../games/index.js';
import { portablePath } from '../input/find-files.js';
import { at, InputError, type Warn } from '../input/input-error.js';
import { LIMITS } from '../input/limits.js';
import { grouped, quoted } from '../input/words.js';
import { BoardLoader } from './board-files.js';
import { readExpectations } from './expectations.js';
import type { Axis, Expectation, Experiment } from './experiment.js';
import { scenariosOf } from './scenario.js';
import { type ExperimentSettings, gameSchema, runsSchema, settingsSchema } from './schema.js';
import { readSource, Source } from './source.js';
import { availableSpecies, type Context, checkSpeciesName, withPrograms } from './species.js';
import { readSweep, sweptNames } from './sweep.js';

const DEFAULT_TURNS = 1000;
const DEFAULT_RUNS = 1000;
const DEFAULT_CAP_WITH_PRECISION = 1_000_000;

/** The path of an experiment file, or the settings that it would hold. */
export type ExperimentInput = string | ExperimentSettings;

export interface LoadOptions {
  /** These two replace the experiment's own. */
  readonly seed?: string | number;
  readonly runs?: number;
  readonly onWarning?: Warn;
}

export interface LoadedExperiment {
  readonly name: string;
  readonly experiment: Experiment;
  readonly expectations: readonly Expectation[];
  readonly settings: ExperimentSettings;
  /** What the paths in `settings` are relative to. */
  readonly directory: string;
}

/** Reads an experiment with all its files, and checks every one of its scenarios. */
export function loadExperiment(input: ExperimentInput, options: LoadOptions = {}): LoadedExperiment {
  return resolveSource(
    typeof input === 'string' ? readSource(input) : new Source('experiment', '.', input),
    options,
  );
}

export function resolveSource(source: Source, options: LoadOptions = {}): LoadedExperiment {
  const game = gameNamed(source.check(gameSchema, source.data).game);
  const settings = source.check(settingsSchema(game), source.data);
  if (options.runs !== undefined) settings.runs = Source.ofOptions.check(runsSchema, options.runs, ['runs']);
  if (options.seed === '') throw new InputError('the seed is empty', { hint: 'Give a number or a text.' });
  settings.seed = String(options.seed ?? settings.seed ?? 1);

  const context = { source, settings, game, warn: options.onWarning ?? (() => {}) };
  const sweep = readSweep(source, settings, game).map((axis) => withPrograms(context, axis));
  const { species, board, boardSets } = resolveBoards(context, sweep);
  const experiment: Experiment = {
    game: game.name,
    seed: settings.seed,
    runs: resolveRuns(context, Object.values(boardSets)),
    turns: settings.turns ?? DEFAULT_TURNS,
    until: settings.until ?? 'decided',
    precision: settings.precision ?? null,
    output: { runs: settings.output?.runs ?? true, curve_every: settings.output?.curve_every ?? 1 },
    board,
    rules: Object.fromEntries(
      Object.entries(game.defaultRules).map(([rule, value]) => [rule, settings.rules?.[rule] ?? value]),
    ),
    species,
    sweep,
    boardSets,
  };
  checkRoom(source, experiment);
  const expectations = readExpectations(
    context,
    species.map(({ name }) => name),
  );
  return { name: source.name, experiment, expectations, settings, directory: source.directory };
}

function resolveBoards(
  context: Context,
  sweep: readonly Axis[],
): Pick<Experiment, 'species' | 'board' | 'boardSets'> {
  const { source, settings, game } = context;
  const {
    rows = game.defaultSize.rows,
    columns = game.defaultSize.columns,
    population,
    files,
  } = settings.board;
  const sweptSpecies = sweptNames(sweep, 'board.population');
  const isLoaded = files !== undefined || sweptNames(sweep, 'board').includes('files');
  const named = [...Object.keys(population ?? {}), ...sweptSpecies];
  if (isLoaded === named.length > 0) {
    throw source.error(
      ['board'],
      isLoaded ? 'a board is either generated or loaded, and this has both' : 'the board has no creatures',
      'Give either `population`, with a number for each species, or `files`.',
    );
  }
  const available = availableSpecies(context, sweep);

  if (isLoaded) {
    const board = { rows, columns, files: [files ?? []].flat().map(portablePath).join('\n') };
    const loader = new BoardLoader(context, available);
    loader.loadAll(board, sweep);
    const species = takingPart(context, available, (entry) => loader.speciesSeen.has(entry));
    return { species, board, boardSets: loader.sets };
  }
  for (const name of named) {
    const path = sweptSpecies.includes(name)
      ? ['sweep', `board.population.${name}`]
      : ['board', 'population', name];
    checkSpeciesName(
      source,
      path,
      name,
      available.map((entry) => entry.name),
    );
  }
  const species = takingPart(context, available, ({ name }) => named.includes(name));
  const counts = new Map(Object.entries(population ?? {}));
  const everyCount = Object.fromEntries(species.map(({ name }) => [name, counts.get(name) ?? 0]));
  return { species, board: { rows, columns, population: everyCount }, boardSets: {} };
}

/** A game with a fixed cast always has all of it. */
function takingPart(
  { source, settings, game, warn }: Context,
  available: SpeciesEntry[],
  isPlaced: (entry: SpeciesEntry) => boolean,
): SpeciesEntry[] {
  if (!game.readProgram) return available;
  for (const { name } of available.filter((entry) => !isPlaced(entry))) {
    const problem = `${quoted(name)} is on no board, so it takes no part`;
    const key = `species.${name}`;
    if (settings.sweep?.[key])
      throw source.error(['sweep', key], problem, 'Place it, or take it out of the sweep.');
    if (settings.species && Object.hasOwn(settings.species, name))
      warn(at(source.locate(['species', name]), problem));
  }
  const placed = available.filter(isPlaced);
  if (placed.length === 0) throw source.error(['board'], 'no board has a creature on it');
  return placed;
}

function resolveRuns(
  { source, settings, game }: Context,
  boardSets: readonly (readonly unknown[])[],
): number {
  const cap = settings.precision === undefined ? undefined : DEFAULT_CAP_WITH_PRECISION;
  if (boardSets.length === 0) return settings.runs ?? cap ?? DEFAULT_RUNS;
  if (!game.hasCoins) {
    if ((settings.runs ?? 1) === 1) return 1;
    throw source.error(
      ['runs'],
      `${game.title} has no chance in it, so ${grouped(settings.runs ?? 1)} runs of a loaded board would all be the same`,
      'Leave out `runs` and --runs: each board is played once.',
    );
  }
  const boards = boardSets.reduce((most, set) => Math.max(most, set.length), 0);
  const most = Math.floor(LIMITS.runs / boards);
  const runs = settings.runs ?? Math.min(cap ?? 1, most);
  if (runs <= most) return runs;
  throw source.error(
    ['runs'],
    `${grouped(runs)} runs of ${grouped(boards)} boards is past the limit of ${grouped(LIMITS.runs)} in a scenario`,
    'With loaded boards, `runs` counts for each board.',
  );
}

function checkRoom(source: Source, experiment: Experiment): void {
  const axis = experiment.sweep.find(({ key }) => key.startsWith('board.'));
  for (const { number, boards } of scenariosOf(experiment)) {
    if (boards.kind === 'loaded') return;
    const creatures = boards.population.reduce((sum, count) => sum + count, 0);
    const squares = boards.rows * boards.columns;
    if (creatures <= squares) continue;
    throw source.error(
      axis ? ['sweep', axis.key] : ['board', 'population'],
      `${axis ? `scenario ${number}` : 'the population'} puts ${grouped(creatures)} creatures on ${grouped(squares)} squares`,
      'Place fewer creatures, or make the board larger.',
    );
  }
}
