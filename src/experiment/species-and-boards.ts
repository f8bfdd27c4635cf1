import { withoutSourceMap } from '../games/code/source-map.js';
import type { Game, SpeciesEntry } from '../games/game.js';
import { portablePath } from '../input/find-files.js';
import { at } from '../input/input-error.js';
import { quoted } from '../input/words.js';
import { BoardLoader } from './boards/files.js';
import type { Context } from './context.js';
import { valueAt } from './settings/by-key.js';
import type { KeyPath } from './settings/raw-settings.js';
import { pathOf } from './settings/table.js';
import { type Axis, type BoardSettings, type ExperimentSpec, HALVES } from './spec.js';
import { availableSpecies, checkSpeciesName } from './species.js';
import { pathInSweep, sweptNames } from './sweep.js';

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
  if (!isLoaded && placed.size === 0 && !game.code) {
    const hint = 'Give `population`, with a number for each species, or `files`.';
    throw source.error(['board'], 'the board has no creatures', hint);
  }
  refuseUnused(context, board, sweep, { isLoaded, hasPopulation: placed.size > 0 });
  const available = await availableSpecies(context, sweep);
  const namesOf = (species: readonly SpeciesEntry[]): string[] => species.map(({ name }) => name);
  for (const [name, path] of placed) checkSpeciesName(source, path, name, namesOf(available));

  const files = isLoaded ? [settings.board.files ?? []].flat().map(portablePath).join('\n') : undefined;
  const loader = new BoardLoader(context, available, placed.size > 0 || needsNoCreatures(game));
  if (isLoaded) await loader.loadAll({ ...board, files }, sweep);
  const isPlaced = (entry: SpeciesEntry): boolean => placed.has(entry.name) || loader.speciesSeen.has(entry);
  const species = takingPart(context, sweep, available, isPlaced);
  for (const [name, path] of namesUnder(context, sweep, 'board.zones')) {
    checkSpeciesName(source, path, name, namesOf(species));
  }
  const counts = new Map(Object.entries(board.population ?? {}));
  const population =
    isLoaded && placed.size === 0
      ? undefined
      : Object.fromEntries(species.map(({ name }) => [name, counts.get(name) ?? 0]));
  // For levels a jitter of 0 is kept, since they have another default.
  const jitter = context.purpose === 'levels' ? settings.board.jitter : board.jitter;
  return {
    board: { ...board, population, files, jitter },
    species,
    boardSets: loader.sets,
    inline: loader.inline,
  };
}

/** A game without species has none to miss, and one whose code never names `add` cannot add any. */
function needsNoCreatures({ code, builtInSpecies }: Game): boolean {
  return (
    code !== undefined && (builtInSpecies.length === 0 || /\badd\b/.test(withoutSourceMap(code.bundle ?? '')))
  );
}

/** Refuses the board settings that would do nothing for this kind of board. */
function refuseUnused(
  context: Context,
  board: BoardSettings,
  sweep: readonly Axis[],
  { isLoaded, hasPopulation }: { isLoaded: boolean; hasPopulation: boolean },
): void {
  function refuse(key: string, problem: string, hint: string, isUnused = (_: unknown) => true): void {
    const axis = sweep.find((swept) => `${swept.key}.`.startsWith(`${key}.`) && swept.values.some(isUnused));
    const given = valueAt({ board }, pathOf(key));
    if (!axis && (given === undefined || !isUnused(given))) return;
    const path = axis ? pathInSweep(context, axis.key) : pathOf(key);
    throw context.source.error(path, `${quoted(key)} ${problem}`, hint);
  }
  if (isLoaded) {
    refuse(
      'board.terrain',
      'is for generated boards, and these are loaded',
      'Draw it in the board files instead.',
    );
    if (hasPopulation) return;
    refuse(
      'board.zones',
      'says where a population is placed, and there is none',
      'Give `board.population` too.',
    );
    return;
  }
  const onlyLoaded = 'is for loaded boards, and these are generated';
  if (context.purpose !== 'levels')
    refuse('board.jitter', onlyLoaded, 'Generated boards differ from run to run already.');
  refuse('board.legend', onlyLoaded, 'Name the maps in `board.files`.');
  const isTerrain = (zone: unknown): boolean =>
    typeof zone === 'string' && !HALVES.some((half) => half === zone);
  for (const name of namesUnder(context, sweep, 'board.zones').keys()) {
    const hint = 'A generated board gets its terrain after its creatures. Give a half, or rows and columns.';
    refuse(`board.zones.${name}`, `names a terrain, which ${onlyLoaded}`, hint, isTerrain);
  }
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
