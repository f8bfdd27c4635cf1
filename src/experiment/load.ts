import { describeSize } from '../games/board.js';
import type { Game } from '../games/game.js';
import type { ReadListener } from '../input/find-files.js';
import { InputError, type Warn } from '../input/input-error.js';
import { LIMITS } from '../input/limits.js';
import { grouped } from '../input/words.js';
import { hasPopulation } from './boards/populated.js';
import type { BoardFault, BoardSource } from './boards/source.js';
import { type Context, ExperimentFiles, type Purpose } from './context.js';
import { readExpectations, readHeadline } from './expectations.js';
import { type Experiment, experimentFrom, hasLoadedBoards, scenariosOf } from './experiment.js';
import { readFormulas } from './formulas/compile.js';
import { readGame, withMeasures } from './game-setting.js';
import { PlayError } from './play-error.js';
import type { Listing } from './program-listing.js';
import { hasChance } from './scenario.js';
import { withDefaults } from './settings/by-key.js';
import { type Overrides, overridden } from './settings/overrides.js';
import { readSource, Source } from './settings/raw-settings.js';
import { settingsSchema } from './settings/schema.js';
import { RUNS } from './settings/table.js';
import { schemaOf } from './settings/value-schemas.js';
import type { ExperimentSettings } from './settings/written.js';
import type { Axis, Expectation, ExperimentSpec, FigureKey } from './spec.js';
import { withPrograms } from './species.js';
import { resolveSpeciesAndBoards } from './species-and-boards.js';
import { pathInSweep, readSweep } from './sweep.js';
import { tryMeasures } from './trial-runs.js';

const DEFAULT_RUNS = 1000;
const DEFAULT_CAP_WITH_PRECISION = 1_000_000;

/** The path of an experiment file or of a game's module, or the settings that an experiment would hold. */
export type ExperimentInput = string | ExperimentSettings;

export interface LoadOptions {
  /** These two replace the experiment's own. */
  readonly seed?: string | number;
  readonly runs?: number;
  /** Changes any setting by its key, as if the experiment said so. */
  readonly set?: Overrides;
  /** How long a user's code may take over one turn. Default 30. */
  readonly turnSeconds?: number;
  readonly signal?: AbortSignal;
  readonly onWarning?: Warn;
}

interface Listening {
  readonly onRead?: ReadListener;
}

export interface LoadedExperiment {
  readonly name: string;
  readonly experiment: Experiment;
  readonly expectations: readonly Expectation[];
  /** As the experiment or an option gives it, where the default was not taken. */
  readonly statedRuns?: number;
  readonly headline?: FigureKey;
  /** By species, as it names them. */
  readonly speciesFiles?: Readonly<Record<string, string>>;
  readonly listings?: readonly Listing[];
  /** What its paths are relative to. */
  readonly directory: string;
  /** The paths of all the files that it was read from. */
  readonly inputs: readonly string[];
  /** If it came from a file: that file and the `--set` options, as words for a command. */
  readonly origin?: readonly string[];
}

/** Reads an experiment with all its files, and checks every one of its scenarios. */
export async function loadExperiment(
  input: ExperimentInput,
  options: LoadOptions & Listening = {},
  purpose: Purpose = 'play',
): Promise<LoadedExperiment> {
  if (typeof input !== 'string') return resolveSource(new Source('experiment', '.', input), options, purpose);
  const changes = Object.entries(options.set ?? {}).map(
    ([key, value]) => `--set=${key}=${JSON.stringify(value)}`,
  );
  const origin = [input, ...changes];
  options.onRead?.file(input);
  const loaded = await PlayError.withHint(origin, () => resolveSource(readSource(input), options, purpose));
  return { ...loaded, inputs: [input, ...loaded.inputs], origin };
}

export async function resolveSource(
  written: Source,
  options: LoadOptions & Listening = {},
  purpose: Purpose = 'play',
): Promise<LoadedExperiment> {
  const source = overridden(written, options.set ?? {});
  const files = new ExperimentFiles(source, options.onRead);
  const codeOptions = {
    turnSeconds: options.turnSeconds,
    signal: options.signal,
    isQuiet: purpose === 'show',
  };
  const game = await readGame(source, files, codeOptions);
  const checked = source.check(settingsSchema(game), source.data);
  const settings = { ...checked, board: checked.board ?? {} };
  files.inline = settings.inline ?? {};
  if (options.runs !== undefined) settings.runs = readRuns(options.runs);
  if (options.seed === '') throw new InputError('the seed is empty', { hint: 'Give a number or a text.' });

  const context = {
    source,
    settings,
    game,
    files,
    purpose,
    listings: [],
    codeOptions,
    warn: options.onWarning ?? (() => {}),
  };
  const sweep: Axis[] = [];
  for (const axis of readSweep(context)) sweep.push(await withPrograms(context, axis));
  const filled = withDefaults(settings, game) as Omit<ExperimentSpec, 'game'>;
  const { board, species, boardSets, inline } = await resolveSpeciesAndBoards(context, filled.board, sweep);
  const seed = String(options.seed ?? filled.seed);
  const rules = filled.rules ?? {};
  const spec = { game: game.spec, ...filled, seed, runs: 1, board, rules, species, sweep, boardSets, inline };
  const draft = experimentFrom(spec);
  checkBoards(context, draft);
  const runs = resolveRuns(context, draft);
  const described = {
    name: source.name,
    statedRuns: settings.runs,
    speciesFiles: settings.species,
    listings: context.listings,
    directory: source.directory,
    inputs: [...files.inputs],
  };
  if (purpose === 'show') return { ...described, experiment: { ...draft, runs }, expectations: [] };
  // With as many runs as there can be, so that the kinds found do not depend on `runs`.
  const measures = await tryMeasures({ ...draft, runs: LIMITS.runs }, codeOptions);
  const tried = { ...spec, runs, game: withMeasures(game.spec, measures) };
  const experiment = experimentFrom({ ...tried, formulas: readFormulas(context, experimentFrom(tried)) });
  return {
    ...described,
    experiment,
    expectations: readExpectations(context, experiment),
    headline: readHeadline(context, experiment),
  };
}

/** Checks a number of runs that is given as an option. */
export function readRuns(runs: number): number {
  return Source.ofOptions.check(schemaOf(RUNS), runs, ['runs']) as number;
}

function resolveRuns({ source, settings, game }: Context, experiment: Experiment): number {
  const cap = settings.precision === undefined ? undefined : DEFAULT_CAP_WITH_PRECISION;
  if (!hasLoadedBoards(experiment)) return settings.runs ?? cap ?? DEFAULT_RUNS;
  if (!hasAnyChance(experiment)) {
    if ((settings.runs ?? 1) === 1) return 1;
    throw source.error(
      ['runs'],
      `${game.title} has no chance in it, so ${grouped(settings.runs ?? 1)} runs of a loaded board would all be the same`,
      'Leave out `runs` and --runs to play each board once, or vary the boards a little with `board.jitter: 1`.',
    );
  }
  const boards = Object.values(experiment.boardSets).reduce((most, set) => Math.max(most, set.length), 0);
  const most = Math.floor(LIMITS.runs / boards);
  // One run from a random start would say next to nothing.
  const { board, sweep } = experiment;
  const hasRandomStarts =
    board.jitter || hasPopulation(board) || sweep.some(({ key }) => /^board\.(jitter|population)/.test(key));
  const runs = settings.runs ?? Math.min(cap ?? (hasRandomStarts ? DEFAULT_RUNS : 1), most);
  if (runs <= most) return runs;
  throw source.error(
    ['runs'],
    `${grouped(runs)} runs of ${grouped(boards)} boards is past the limit of ${grouped(LIMITS.runs)} in a scenario`,
    'With loaded boards, `runs` counts for each board.',
  );
}

function hasAnyChance(experiment: Experiment): boolean {
  for (const scenario of scenariosOf(experiment)) if (hasChance(scenario)) return true;
  return false;
}

function checkBoards(context: Context, experiment: Experiment): void {
  const axis = experiment.sweep.find(({ key }) => key.startsWith('board.'));
  for (const { number, boards } of scenariosOf(experiment)) {
    const fault = boards.fault() ?? layersFault(experiment.game, boards);
    if (fault) {
      throw context.source.error(
        axis ? pathInSweep(context, axis.key) : fault.path,
        `${axis ? `scenario ${number}` : 'the board'} ${fault.problem}`,
        fault.hint,
      );
    }
    if (!axis) return;
  }
}

function layersFault({ layers, terrain }: Game, boards: BoardSource): BoardFault | undefined {
  const count = layers.length + terrain.length;
  const size = boards.shapes().find(({ rows, columns }) => count * rows * columns > LIMITS.layerValues);
  return (
    size && {
      path: ['board'],
      problem: `has ${count} layers on ${describeSize(size)} squares, which is past the limit of ${grouped(LIMITS.layerValues)} numbers`,
      hint: 'Make the board smaller, or use fewer layers and kinds of terrain.',
    }
  );
}
