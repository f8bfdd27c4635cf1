import { InputError } from '../input/input-error.js';
import { suggestion } from '../input/spelling.js';
import { quoted } from '../input/words.js';
import { estimatedIn, type Figure, isBuiltIn, type Measure, SUMMARY_MEASURES } from '../stats/measures.js';
import type { FigurePair } from '../stats/paired-sums.js';
import type { FigureKey, FigureName } from './spec.js';

/** An experiment or a scenario. */
interface HasMeasures {
  readonly species: readonly { readonly name: string }[];
  readonly measures: readonly Measure[];
}

/** Reads `SPECIES.MEASURE`, or the name of a measure of the game. */
export function readFigureName(key: string, { species, measures }: HasMeasures): FigureName {
  const names = species.map(({ name }) => name);
  const dot = key.lastIndexOf('.');
  const [owner, word] = [key.slice(0, Math.max(dot, 0)), key.slice(dot + 1)];
  const usable = estimatedIn(measures).filter(({ scope }) => scope === 'game' || names.length > 0);
  const known = usable.map(({ name }) => name);
  const measure = usable.find(({ name }) => name === word);
  if (dot >= 0 && !names.includes(owner)) {
    throw new InputError(`${quoted(owner)} is not a species here; ${suggestion(owner, names)}`);
  }
  if (!measure) {
    throw new InputError(`${quoted(word)} is not a measure with an interval; ${suggestion(word, known)}`);
  }
  if (dot < 0 && measure.scope === 'species') {
    throw new InputError(`${quoted(key)} needs a species, as in ${quoted(`${names[0]}.${key}`)}`);
  }
  return dot < 0 ? { measure: word } : { species: owner, measure: word };
}

export function keyOf({ species, measure }: FigureName): string {
  return species === undefined ? measure : `${species}.${measure}`;
}

export function figureKeyText(key: FigureKey): string {
  return keyOf(key) + (key.level === undefined ? '' : `@${key.level}`);
}

export function nameOfFigure({ species }: HasMeasures, figure: Figure): FigureName {
  const { scope, name } = figure.measure;
  return { species: scope === 'species' ? species[figure.species].name : undefined, measure: name };
}

export function figureKey(settings: HasMeasures, figure: Figure): string {
  return keyOf(nameOfFigure(settings, figure));
}

export function figureNamed({ species, measures }: HasMeasures, name: FigureName): Figure {
  return {
    measure: measures.find((measure) => measure.name === name.measure) as Measure,
    species: Math.max(
      species.findIndex((entry) => entry.name === name.species),
      0,
    ),
  };
}

/** A number, or a text such as `0.45` or `45%`. NaN if it is neither. */
export function numberFrom(given: number | string): number {
  if (typeof given === 'number') return given;
  const [, digits, percent] = /^\s*([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)\s*(%?)\s*$/i.exec(given) ?? [];
  // Dividing by 100 would make 57% differ from 0.57 in its last bit.
  return percent ? Number((Number(digits) / 100).toPrecision(15)) : Number(digits);
}

/** Reads a bound or a target, and throws if the measure could never have that value. */
export function readValue(measure: Measure, given: number | string): number {
  const { name, kind } = measure;
  const value = numberFrom(given);
  if (!Number.isFinite(value)) throw new InputError(`${quoted(String(given))} is not a number`);
  if (kind === 'rate' && (value < 0 || value > 1)) {
    throw new InputError(`${name} is a fraction from 0 to 1, such as 0.45 or 45%, not ${given}`);
  }
  if (kind === 'mean' && String(given).includes('%')) {
    throw new InputError(`${name} is a mean, not a rate, so it cannot be ${given}`);
  }
  if (isBuiltIn(name) && value < 0) throw new InputError(`a ${name} cannot be ${value}`);
  return value;
}

/** The figures that both scenarios have: those of summary.csv for each shared species, and then the game's own. */
export function sharedFigures(a: HasMeasures, b: HasMeasures): (FigurePair & FigureName)[] {
  const ofSpecies = a.species
    .filter(({ name }) => b.species.some((other) => other.name === name))
    .flatMap(({ name }) => SUMMARY_MEASURES.map((measure) => ({ species: name, measure: measure.name })));
  const ofGame = estimatedIn(a.measures)
    .filter((measure) => !SUMMARY_MEASURES.includes(measure))
    .filter(({ name, kind }) => b.measures.some((other) => other.name === name && other.kind === kind))
    .map(({ name }) => ({ measure: name }));
  return [...ofSpecies, ...ofGame].map((name) => ({
    ...name,
    a: figureNamed(a, name),
    b: figureNamed(b, name),
  }));
}
