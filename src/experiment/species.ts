import { lettersFor } from '../games/board.js';
import { checkSpeciesCode } from '../games/code/checks.js';
import { inCodeProcess } from '../games/code/code-process.js';
import type { Behaviour } from '../games/game.js';
import { BUILT_IN, type SpeciesEntry } from '../games/game.js';
import { portablePath } from '../input/find-files.js';
import { LIMITS } from '../input/limits.js';
import { suggestion } from '../input/spelling.js';
import { alphabetically, quoted } from '../input/words.js';
import type { Context } from './context.js';
import { listingOf } from './program-listing.js';
import { behaviourOf, withBehaviour } from './settings/by-key.js';
import type { KeyPath, Source } from './settings/raw-settings.js';
import type { Axis } from './spec.js';
import { pathInSweep, sweptNames } from './sweep.js';

/** Every species that the experiment could use, built in or its own, in alphabetical order. */
export async function availableSpecies(context: Context, sweep: readonly Axis[]): Promise<SpeciesEntry[]> {
  const { source, settings, game } = context;
  const own = [...new Set([...Object.keys(settings.species ?? {}), ...sweptNames(sweep, 'species')])];
  if (own.length > LIMITS.species) {
    throw source.error(
      ['species'],
      `${own.length} species is past the limit of ${LIMITS.species}`,
      'Use fewer.',
    );
  }
  const behaviours = new Map(game.builtInSpecies.map((entry) => [entry.name, behaviourOf(entry)]));
  for (const name of own) behaviours.set(name, null);
  for (const [name, path] of Object.entries(settings.species ?? {})) {
    behaviours.set(name, await readBehaviour(context, name, portablePath(path), ['species', name]));
  }
  const names = [...behaviours.keys()].sort(alphabetically);
  const letters = assignLetters(context, names);
  return names.map((name) =>
    withBehaviour({ name, letter: letters.get(name) ?? '' }, behaviours.get(name) ?? null),
  );
}

/** Reads the files of any axis that sweeps a species. */
export async function withPrograms(context: Context, axis: Axis): Promise<Axis> {
  const [name] = sweptNames([axis], 'species');
  if (name === undefined) return axis;
  const programs: Behaviour[] = [];
  for (const [index, path] of axis.values.entries()) {
    programs.push(
      await readBehaviour(context, name, String(path), [...pathInSweep(context, axis.key), index]),
    );
  }
  return { ...axis, programs };
}

export function checkSpeciesName(
  source: Source,
  path: KeyPath,
  name: string,
  known: readonly string[],
): void {
  if (known.includes(name)) return;
  throw source.error(path, `${quoted(name)} is not a species here; ${suggestion(name, known)}`);
}

function readBehaviour(
  { game, files, listings, codeOptions, warn }: Context,
  name: string,
  path: string,
  at: KeyPath,
): Promise<Behaviour> {
  return files.namedAt(at, async () => {
    const builtIn = game.builtInSpecies.find((entry) => entry.name === name);
    if (path === BUILT_IN && builtIn) return behaviourOf(builtIn);
    return game.readBehaviour(path, {
      program(file, clean) {
        const text = files.read(file, LIMITS.speciesBytes);
        const program = clean(text, warn);
        listings.push(listingOf(game, { name, program }, text));
        return program;
      },
      async module(file) {
        const code = await files.bundle(file);
        await inCodeProcess(
          checkSpeciesCode,
          { game: game.spec, species: name, code },
          { ...codeOptions, codes: [code] },
        );
        return code;
      },
    });
  });
}

/** Chosen letters come first, then the built-in ones, and the rest take the first free letter of their name. */
function assignLetters({ source, settings, game }: Context, names: readonly string[]): Map<string, string> {
  const letters = new Map<string, string>();
  type Owner = { symbol: string; terrain?: string };
  const owners = new Map<string, Owner>();
  for (const { name, character } of game.terrain) {
    if (character) owners.set(character.toLowerCase(), { symbol: character, terrain: name });
  }
  const claim = (name: string, candidates: string): boolean => {
    const letter = [...candidates].find((candidate) => !owners.has(candidate.toLowerCase()));
    if (letters.has(name) || letter === undefined) return false;
    letters.set(name, letter);
    owners.set(letter.toLowerCase(), { symbol: letter });
    return true;
  };
  for (const [name, letter] of Object.entries(settings.letters ?? {})) {
    checkSpeciesName(source, ['letters', name], name, names);
    if (claim(name, letter)) continue;
    const owner = owners.get(letter.toLowerCase()) as Owner;
    const isExact = owner.symbol === letter;
    const which = `the letter ${letter}${isExact ? '' : ', in either case'}`;
    throw source.error(
      ['letters', name],
      owner.terrain ? `${name} and the terrain ${owner.terrain} have ${which}` : `two species have ${which}`,
      isExact
        ? 'Give each its own.'
        : 'Give each its own. To tell the two cases apart in a map, use `board.legend`.',
    );
  }
  for (const { name, letter } of game.builtInSpecies) claim(name, letter);
  for (const name of names) claim(name, lettersFor(name));
  return letters;
}
