import { Document, isScalar, visit } from 'yaml';
import type { SpeciesEntry } from '../../games/game.js';
import type { Experiment } from '../experiment.js';
import { figureKeyText } from '../figure-names.js';
import type { Axis, Expectation, FigureKey, Range, SweptValue } from '../spec.js';
import { valueAt, withValueAt } from './by-key.js';
import { settingsOf } from './table.js';
import { type ExperimentSettings, type SweptValues, TOGETHER } from './written.js';

export interface SavedExperiment {
  readonly settings: ExperimentSettings;
  /** The species files that the settings name, with what each must hold. */
  readonly files: Readonly<Record<string, string>>;
}

export interface SaveOptions {
  /** Species that get a file even if their program is the built-in one. */
  readonly alwaysInFiles?: readonly string[];
  /** Board files and modules stay where they are. This gives the way to one from where the settings will be. */
  readonly pathTo?: (path: string) => string;
  readonly headline?: FigureKey;
}

/** The settings that would load as this experiment. */
export function toSettings(
  experiment: Experiment,
  expectations: readonly Expectation[],
  { alwaysInFiles = [], pathTo = (path) => path, headline }: SaveOptions = {},
): SavedExperiment {
  const { game, seed, output, board, species, sweep, inline, formulas = [] } = experiment;
  const builtIn = (name: string): SpeciesEntry | undefined =>
    game.builtInSpecies.find((entry) => entry.name === name);
  const programs = species.filter(
    ({ name, program }) =>
      program !== undefined && (alwaysInFiles.includes(name) || program !== builtIn(name)?.program),
  );
  const fileOf = (index: number): string => `species-${index + 1}.txt`;
  const kept = settingsOf(game)
    .filter(({ home }) => home)
    .map(({ key }) => key.split('.'))
    .reduce((settings, path) => withValueAt(settings, path, valueAt(experiment, path) ?? undefined), {});
  const patternFrom = (pattern: string): string =>
    inline && Object.hasOwn(inline, pattern)
      ? pattern
      : pattern.replace(/^(!?)([^!].*)/s, (_, not, path) => not + pathTo(path));
  return {
    settings: {
      game: game.code ? pathTo(game.code.file) : game.name,
      ...kept,
      seed: /^[1-9]\d{0,8}$/.test(seed) ? Number(seed) : seed,
      output: output.runs && output.curve_every === 1 ? undefined : output,
      board: { ...board, files: board.files ? board.files.split('\n').map(patternFrom) : undefined },
      species: section([
        ...programs.map(({ name }, index) => [name, fileOf(index)] as const),
        ...species.flatMap(({ name, code, programFile, player }) => {
          if (player) return [[name, player] as const];
          const file = code?.file ?? programFile;
          return file === undefined ? [] : [[name, pathTo(file)] as const];
        }),
      ]),
      letters: section(
        species
          .filter(({ name, letter }) => letter !== builtIn(name)?.letter)
          .map(({ name, letter }) => [name, letter]),
      ),
      sweep: sweepSettings(sweep),
      measures: section(formulas.map(({ name, expression }) => [name, expression])),
      headline: headline && figureKeyText(headline),
      expect: section(expectations.map(({ min, max, ...name }) => [figureKeyText(name), { min, max }])),
      inline,
    },
    files: Object.fromEntries([
      ...programs.map(({ program }, index) => [fileOf(index), program]),
      ...sweep.flatMap(({ values, programs = [] }) =>
        programs.flatMap((program, index) => (typeof program === 'string' ? [[values[index], program]] : [])),
      ),
    ]),
  };
}

/** The text of one file, which carries the programs of its species. */
export function savedExperiment(
  experiment: Experiment,
  expectations: readonly Expectation[],
  headline?: FigureKey,
): string {
  const { settings, files } = toSettings(experiment, expectations, { headline });
  return toYaml({ ...settings, inline: section(Object.entries({ ...settings.inline, ...files })) });
}

/** Innermost sections go on one line, as people write them, unless they hold lines of text. */
export function toYaml(settings: ExperimentSettings): string {
  const document = new Document(settings);
  visit(document, {
    Seq(_, list) {
      list.flow = true;
    },
    Map(_, map) {
      map.flow = map.items.every(({ value }) => isScalar(value) && !/\s/.test(String(value.value)));
    },
  });
  return document.toString({ lineWidth: 100 });
}

export function asRange(values: readonly SweptValue[]): Range | undefined {
  const [from, step] = [Number(values[0]), Number(values[1]) - Number(values[0])];
  const isEven =
    values.length > 3 &&
    step !== 0 &&
    values.every((value, index) => Number.isInteger(value) && value === from + index * step);
  return isEven ? { from, to: Number(values.at(-1)), step } : undefined;
}

function sweepSettings(sweep: readonly Axis[]): ExperimentSettings['sweep'] {
  const valuesOf = ({ values, range }: Axis): SweptValues => range ?? asRange(values) ?? [...values];
  const written = sweep.reduce((settings, axis, index) => {
    const isTogether = axis.isTied || sweep[index + 1]?.isTied;
    return withValueAt(settings, isTogether ? [TOGETHER, axis.key] : [axis.key], valuesOf(axis));
  }, {});
  return sweep.length > 0 ? written : undefined;
}

function section<Value>(entries: (readonly [string, Value])[]): Record<string, Value> | undefined {
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}
