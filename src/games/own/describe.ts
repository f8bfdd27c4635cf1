import { InputError } from '../../input/input-error.js';
import { alphabetically } from '../../input/words.js';
import { lettersFor } from '../board.js';
import { withoutSourceMap } from '../code/source-map.js';
import type { Code, Description, SpeciesEntry, Supervisor } from '../game.js';
import { type Definition, definitionOf } from './definition.js';

/**
 * Evaluates a module and checks its game. Throws `InputError`.
 * Every measure is described as a mean, since only play can tell a rate.
 */
export function describeGame(code: Code, supervisor: Supervisor): Description {
  const definition = definitionOf(code, supervisor);
  const { species, lookAhead } = definition;
  // With its extension, it is never the name of a built-in game.
  const name = code.file.replace(/^.*[\\/]/, '');
  return {
    name,
    title: definition.title ?? name,
    defaults: definition.defaults,
    defaultRules: definition.rules,
    builtInSpecies: withLetters(definition, code),
    terrain: definition.terrain,
    legend: definition.legend,
    layers: Object.keys({ ...definition.shading, ...definition.layers }),
    measures: Object.keys(definition.measures).map((measure) => ({ name: measure, kind: 'mean' })),
    series: definition.series.map((series) => series.name),
    maps: definition.maps,
    headline: definition.headline,
    canBeWon: species.length > (definition.winner ? 0 : 1),
    mayChoose: /\bchoose(Together)?\b/.test(withoutSourceMap(code.bundle ?? '')),
    hasScore: definition.score !== undefined,
    hasGuess: definition.guess !== undefined,
    lookAhead: lookAhead < Infinity ? lookAhead : undefined,
  };
}

function withLetters({ species, terrain }: Definition, { file }: Code): SpeciesEntry[] {
  const taken = new Set(terrain.map(({ character }) => character?.toLowerCase()));
  return species.toSorted(alphabetically).map((name) => {
    const letter = [...lettersFor(name)].find((candidate) => !taken.has(candidate));
    if (letter === undefined) throw new InputError(`the terrain leaves no letter for ${name}`, { file });
    taken.add(letter);
    return { name, letter };
  });
}
