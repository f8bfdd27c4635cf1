import type { SpeciesEntry } from '../games/game.js';
import { portablePath } from '../input/find-files.js';
import { at } from '../input/input-error.js';
import { quoted } from '../input/words.js';
import { BoardLoader } from './boards/files.js';
import type { Context } from './context.js';
import { valueAt } from './settings/by-key.js';
import type { KeyPath } from './settings/raw-settings.js';
import type { Axis, BoardSettings, ExperimentSpec } from './spec.js';
import { availableSpecies, checkSpeciesName } from './species.js';
import { pathInSweep, sweptNames } from './sweep.js';

/** The board settings that make no sense with files, and those that make none without. */
const ONLY_GENERATED = ['board.zones', 'board.terrain'];
const ONLY_LOADED = ['board.jitter'];

type SpeciesAndBoards = Pick<ExperimentSpec, 'species' | 'board' | 'boardSets' | 'inline'>;

/** The species and the boards, together: reading boards needs the species' letters, and the boards decide who takes part. */
export async function resolveSpeciesAndBoards(
  context: Context,
  board: BoardSettings,
  sweep: readonly Axis[],
): Promise<SpeciesAndBoards> {
  const { source, settings, game } = context;
  const isLoaded = board.files !== undefined || sweptNames(sweep, 'board').includes('files');
  const placed = namesUnder(context, sweep, 'board.population');
  // A user's game may add all its creatures itself, or have none.
  if (isLoaded ? placed.size > 0 : placed.size === 0 && !game.code) {
    throw source.error(
      ['board'],
      isLoaded ? 'a board is either generated or loaded, and this has both' : 'the board has no creatures',
      'Give either `population`, with a number for each species, or `files`.',
    );
  }
  const isForLevels = context.purpose === 'levels';
  for (const key of isLoaded ? ONLY_GENERATED : isForLevels ? [] : ONLY_LOADED) {
    const axis = sweep.find((swept) => `${swept.key}.`.startsWith(`${key}.`));
    if (!axis && valueAt({ board }, key.split('.')) === undefined) continue;
    throw source.error(
      axis ? pathInSweep(context, axis.key) : key.split('.'),
      `${quoted(key)} is for ${isLoaded ? 'generated boards, and these are loaded' : 'loaded boards, and these are generated'}`,
      isLoaded ? 'Draw it in the board files instead.' : 'Generated boards differ from run to run already.',
    );
  }
  const available = await availableSpecies(context, sweep);

  if (isLoaded) {
    const loaded = { ...board, files: [settings.board.files ?? []].flat().map(portablePath).join('\n') };
    const loader = new BoardLoader(context, available);
    loader.loadAll(loaded, sweep);
    const species = takingPart(context, sweep, available, (entry) => loader.speciesSeen.has(entry));
    return { board: loaded, species, boardSets: loader.sets, inline: loader.inline };
  }
  const namesOf = (species: readonly SpeciesEntry[]): string[] => species.map(({ name }) => name);
  for (const [name, path] of placed) checkSpeciesName(source, path, name, namesOf(available));
  const species = takingPart(context, sweep, available, ({ name }) => placed.has(name));
  for (const [name, path] of namesUnder(context, sweep, 'board.zones')) {
    checkSpeciesName(source, path, name, namesOf(species));
  }
  const counts = new Map(Object.entries(board.population ?? {}));
  const population = Object.fromEntries(species.map(({ name }) => [name, counts.get(name) ?? 0]));
  // For levels a jitter of 0 is kept, since they have another default.
  const jitter = isForLevels ? settings.board.jitter : undefined;
  return { board: { ...board, population, jitter }, species, boardSets: {} };
}

/** The names that a section sets or sweeps, each with where it stands. */
function namesUnder(context: Context, sweep: readonly Axis[], section: string): Map<string, KeyPath> {
  const path = section.split('.');
  return new Map([
    ...Object.keys(valueAt(context.settings, path) ?? {}).map((name) => [name, [...path, name]] as const),
    ...sweptNames(sweep, section).map((name) => [name, pathInSweep(context, `${section}.${name}`)] as const),
  ]);
}

function takingPart(
  context: Context,
  sweep: readonly Axis[],
  available: SpeciesEntry[],
  isPlaced: (entry: SpeciesEntry) => boolean,
): SpeciesEntry[] {
  const { source, game, warn } = context;
  const placed = game.takingPart(available, isPlaced);
  const named = namesUnder(context, sweep, 'species');
  for (const { name } of available.filter((entry) => !placed.includes(entry))) {
    const problem = `${quoted(name)} is on no board, so it takes no part`;
    const path = named.get(name);
    if (path?.[0] === 'sweep') throw source.error(path, problem, 'Place it, or take it out of the sweep.');
    if (path) warn(at(source.locate(path), problem));
  }
  if (placed.length === 0 && !game.code) throw source.error(['board'], 'no board has a creature on it');
  return placed;
}
