import type { SpeciesEntry } from '../games/game.js';
import { portablePath } from '../input/find-files.js';
import { at } from '../input/input-error.js';
import { quoted } from '../input/words.js';
import { BoardLoader } from './board-files.js';
import type { Axis, Experiment } from './experiment.js';
import { availableSpecies, type Context, checkSpeciesName } from './species.js';
import { sweptNames } from './sweep.js';

/** Who takes part, and on which boards: each decides the other. */
export function resolveCast(
  context: Context,
  sweep: readonly Axis[],
): Pick<Experiment, 'species' | 'board' | 'boardSets'> {
  const { source, settings, game } = context;
  const { rows = game.defaults.rows, columns = game.defaults.columns, population, files } = settings.board;
  const sweptSpecies = sweptNames(sweep, 'board.population');
  const isLoaded = files !== undefined || sweptNames(sweep, 'board').includes('files');
  const named = [...Object.keys(population ?? {}), ...sweptSpecies];
  const isGenerated = named.length > 0;
  if (isLoaded === isGenerated) {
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
    if (settings.sweep?.[key]) {
      throw source.error(['sweep', key], problem, 'Place it, or take it out of the sweep.');
    }
    if (settings.species && Object.hasOwn(settings.species, name)) {
      warn(at(source.locate(['species', name]), problem));
    }
  }
  const placed = available.filter(isPlaced);
  if (placed.length === 0) throw source.error(['board'], 'no board has a creature on it');
  return placed;
}
