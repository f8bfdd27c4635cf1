import { gameNamed } from '../games/index.js';
import { InputError, type Warn } from '../input/input-error.js';
import { LIMITS } from '../input/limits.js';
import { grouped } from '../input/words.js';
import { resolveCast } from './cast.js';
import { readExpectations } from './expectations.js';
import type { Expectation, Experiment } from './experiment.js';
import { creatureCount, scenariosOf } from './scenario.js';
import { type ExperimentSettings, gameSchema, runsSchema, settingsSchema } from './schema.js';
import { readSource, Source } from './source.js';
import { type Context, withPrograms } from './species.js';
import { readSweep } from './sweep.js';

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
  /** What its paths are relative to. */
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

  const context = { source, settings, game, warn: options.onWarning ?? (() => {}) };
  const sweep = readSweep(source, settings, game).map((axis) => withPrograms(context, axis));
  const { species, board, boardSets } = resolveCast(context, sweep);
  const experiment: Experiment = {
    game: game.name,
    seed: String(options.seed ?? settings.seed ?? 1),
    runs: resolveRuns(context, Object.values(boardSets)),
    turns: settings.turns ?? DEFAULT_TURNS,
    until: settings.until ?? 'decided',
    precision: settings.precision ?? null,
    output: { runs: settings.output?.runs ?? true, curve_every: settings.output?.curve_every ?? 1 },
    board,
    rules: Object.fromEntries(
      Object.entries(game.defaultRules).map(([rule, value]) => [
        rule,
        settings.rules?.[rule] ?? Number(value),
      ]),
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
  return { name: source.name, experiment, expectations, directory: source.directory };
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
    const creatures = creatureCount(boards);
    const squares = boards.rows * boards.columns;
    if (creatures <= squares) continue;
    throw source.error(
      axis ? ['sweep', axis.key] : ['board', 'population'],
      `${axis ? `scenario ${number}` : 'the population'} puts ${grouped(creatures)} creatures on ${grouped(squares)} squares`,
      'Place fewer creatures, or make the board larger.',
    );
  }
}
