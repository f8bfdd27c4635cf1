// The entrants of a tournament in a user's game: built-in players, and modules.
import { existsSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { scenarioOf } from '../../experiment/experiment.js';
import { PlayError } from '../../experiment/play-error.js';
import type { Scenario } from '../../experiment/scenario.js';
import { checkSpeciesCode } from '../../games/code/checks.js';
import { inCodeProcess } from '../../games/code/code-process.js';
import { type Code, type Game, MODULE_PATH } from '../../games/game.js';
import { RANDOM, readPlayerName } from '../../games/own/players/names.js';
import { portablePath } from '../../input/find-files.js';
import { InputError, type Warn } from '../../input/input-error.js';
import { listed, visible } from '../../input/words.js';
import { batchOf, type EngineOptions } from '../../runner/batch.js';
import { playAlone } from '../../runner/pool.js';
import { tryCode } from '../../runner/smoke-test.js';
import { GAMES_PER_BOARD } from '../../store/duels-csv.js';
import {
  admit,
  asFault,
  type Candidate,
  checkCount,
  filesOf,
  identify,
  inOrder,
  named,
  namesOf,
  withoutRepeats,
} from './candidates.js';
import type { EntrantInput } from './entrants.js';
import { type Entrant, seatedScenario } from './schedule.js';
import { repeatCommand, type Venue } from './venue.js';

type Player = Omit<Entrant, 'name'>;

export interface PlayerOptions extends EngineOptions {
  readonly skipBroken?: boolean;
  readonly signal?: AbortSignal;
}

interface Module extends Candidate<Player> {
  readonly path: string;
  /** The files in its bundle, its own too. */
  readonly imports: readonly string[];
}

/** What a project holds beside its players. */
const TOOLING = /(^|[\\/])node_modules[\\/]|\.(d|test|spec|config)\.[cm]?[jt]s$|\.(md|json|ya?ml|map)$/i;
/** A module is tried on a board for so many that it will play, which keeps the trials under a tenth of the job. */
const [BOARDS_FOR_EACH_TRIED, MOST_TRIED_BOARDS] = [25, 16];

/** The order of `given` changes nothing. Each module plays a few games against `random`, so that most bugs show now. */
export async function readPlayers(
  venue: Venue,
  given: readonly EntrantInput[],
  options: PlayerOptions,
  warn: Warn,
): Promise<{ entrants: Entrant[]; skipped: string[]; files: string[] }> {
  const words = given.filter((input) => typeof input === 'string');
  if (words.length < given.length) {
    throw new InputError('a player cannot be given as text', {
      hint: 'Save it as a module, and give its path.',
    });
  }
  const scenario = scenarioOf(venue.experiment, 1);
  const builtIn = words.flatMap((word) => builtInPlayer(word, scenario.game) ?? []);
  const reached = words.filter((word) => !builtInPlayer(word, scenario.game)).flatMap(filesOf);
  const files = inOrder(reached).filter((path) => words.includes(path) || !TOOLING.test(path));
  const paths = withoutRepeats(files).filter((path) => MODULE_PATH.test(path) || !existsSync(path));
  checkCount(builtIn.length + paths.length, 'players');
  // A bug of the game's must not be taken for an entrant's.
  await PlayError.withHint(venue.origin, () => tryCode([scenario], options));

  const modules: Module[] = [];
  for (const path of paths) modules.push(await readModule(path, venue, options));
  const isHelper = helpersAmong(modules, venue.inputs);
  const strays = files.filter((path) => existsSync(path) && !MODULE_PATH.test(path) && !isHelper(path));
  if (strays.length > 0)
    warn(`only .ts and .js files are entered, and so not ${visible(listed(strays, 'or'))}`);

  const candidates = modules.filter(({ path, read }) => !(read instanceof InputError && isHelper(path)));
  const boardsEach = venue.runs * (builtIn.length + candidates.length - 1);
  const boards = Math.min(Math.ceil(boardsEach / BOARDS_FOR_EACH_TRIED), MOST_TRIED_BOARDS, venue.runs);
  const tried: Candidate<Player>[] = [];
  for (const { read, ...names } of candidates) {
    const fault = read instanceof InputError ? read : await faultOf(read, venue, scenario, boards, options);
    tried.push({ ...names, read: fault ?? read });
  }
  const { admitted, skipped } = admit([...builtIn, ...tried], {
    nouns: ['player', 'players'],
    advice: 'The built-in players are random, greedy and mcts:N.',
    skipBroken: options.skipBroken === true,
    warn,
  });
  return { entrants: admitted, skipped, files: [...files, ...modules.flatMap(({ imports }) => imports)] };
}

/** Undefined for a word that stands for files. */
function builtInPlayer(word: string, game: Game): Candidate<Player> | undefined {
  try {
    const name = readPlayerName(word, game);
    return { ...named(name), read: name === RANDOM ? {} : { player: name } };
  } catch (error) {
    const isPath = /[\\/.*]/.test(word) || existsSync(word);
    return isPath ? undefined : { ...named(word), read: asFault(error) };
  }
}

/** It is named as the experiment would name it, so that the job is the same from any working folder. */
async function readModule(
  path: string,
  venue: Venue,
  { turnSeconds, signal }: PlayerOptions,
): Promise<Module> {
  const { bundleModule } = await import('../../games/code/bundle.js');
  const { game, species } = venue.experiment;
  let imports: readonly string[] = [];
  try {
    const { code, inputs } = await bundleModule(path, portablePath(relative(venue.directory, resolve(path))));
    imports = inputs;
    const order = { game: game.spec, species: species[0].name, code };
    await inCodeProcess(checkSpeciesCode, order, { codes: [code], turnSeconds, signal });
    return { ...namesOf(path), path, imports, read: { code } };
  } catch (error) {
    return { ...namesOf(path), path, imports, read: asFault(error) };
  }
}

/** Returns whether a file is one that the experiment reads, or that another module imports. */
function helpersAmong(modules: readonly Module[], inputs: readonly string[]): (path: string) => boolean {
  const idOf = (path: string): string => identify(path).id;
  const importsOf = new Map(modules.map(({ path, imports }) => [idOf(path), imports.map(idOf)]));
  const imported = modules.flatMap(({ path, imports, read }) =>
    // Broken files that import each other must not all vanish without a word.
    imports
      .map(idOf)
      .filter((id) => !(read instanceof InputError && importsOf.get(id)?.includes(idOf(path)))),
  );
  const helpers = new Set([...inputs.map(idOf), ...imported]);
  return (path) => helpers.has(idOf(path));
}

/** What goes wrong when it plays `random` from both seats, with every game played twice. */
async function faultOf(
  player: Player,
  venue: Venue,
  scenario: Scenario,
  boards: number,
  options: PlayerOptions,
): Promise<InputError | undefined> {
  const { file } = player.code as Code;
  const trial = seatedScenario(scenario, boards, [{ ...player, name: file }, { name: RANDOM }], 1);
  const range = {
    scenario: trial,
    firstRun: 1,
    runs: GAMES_PER_BOARD * boards,
    collect: { is: 'duels' },
  } as const;
  try {
    await playAlone({ ...batchOf(range, options), isTrial: true }, options);
    return undefined;
  } catch (error) {
    if (!(error instanceof PlayError || error instanceof InputError)) throw error;
    const command = error instanceof PlayError && repeatCommand(venue, trial, error.range.firstRun);
    const problem = error.message
      .replace(/^scenario 1, run \d+: /, '')
      .replace(/scenario 1, run \d+/, 'a game against random');
    const fault = new InputError(problem, { hint: command ? `To repeat it: ${command}` : error.hint });
    // Nobody is to be left out for a bug of the game's.
    if ([',', ':', "'s", ' or'].some((next) => ` ${problem}`.includes(` ${file}${next}`))) return fault;
    throw fault;
  }
}
