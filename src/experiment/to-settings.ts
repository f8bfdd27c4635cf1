import { Document, isScalar, visit } from 'yaml';
import { gameNamed } from '../games/index.js';
import type { Expectation, Experiment, SweptValue } from './experiment.js';
import type { ExperimentSettings, Range } from './schema.js';

export interface WrittenExperiment {
  readonly settings: ExperimentSettings;
  /** The species files that the settings name, with what each must hold. */
  readonly files: Readonly<Record<string, string>>;
}

/** The settings that would load as this experiment. Board files keep their patterns. */
export function toSettings(
  experiment: Experiment,
  expectations: readonly Expectation[],
  alwaysInFiles: readonly string[] = [],
): WrittenExperiment {
  const { game, seed, runs, turns, until, precision, output, board, rules, species, sweep } = experiment;
  const { builtInSpecies } = gameNamed(game);
  const builtIn = (name: string): (typeof species)[number] | undefined =>
    builtInSpecies.find((entry) => entry.name === name);
  const own = species.filter(
    ({ name, program }) =>
      alwaysInFiles.includes(name) || (program !== undefined && program !== builtIn(name)?.program),
  );
  const fileOf = (index: number): string => `species-${index + 1}.txt`;
  const lettered = species.filter(({ name, letter }) => letter !== builtIn(name)?.letter);
  return {
    settings: {
      game,
      seed: /^[1-9]\d{0,8}$/.test(seed) ? Number(seed) : seed,
      runs,
      turns,
      until,
      board: { ...board, files: board.files ? board.files.split('\n') : undefined },
      rules: section(Object.entries(rules)),
      species: section(own.map(({ name }, index) => [name, fileOf(index)])),
      letters: section(lettered.map(({ name, letter }) => [name, letter])),
      sweep: section(sweep.map((axis) => [axis.key, asRange(axis.values) ?? [...axis.values]])),
      precision: precision ?? undefined,
      expect: section(
        expectations.map(({ species, measure, min, max }) => [`${species}.${measure}`, { min, max }]),
      ),
      output: output.runs && output.curve_every === 1 ? undefined : output,
    },
    files: Object.fromEntries([
      ...own.map(({ program }, index) => [fileOf(index), program]),
      ...sweep.flatMap(({ values, programs = [] }) =>
        programs.map((program, index) => [values[index], program]),
      ),
    ]),
  };
}

/** Innermost sections go on one line, as people write them. */
export function toYaml(settings: ExperimentSettings): string {
  const document = new Document(settings);
  visit(document, {
    Seq(_, list) {
      list.flow = true;
    },
    Map(_, map) {
      map.flow = map.items.every(({ value }) => isScalar(value));
    },
  });
  return document.toString({ lineWidth: 100 });
}

export function asRange(values: readonly SweptValue[]): Range | undefined {
  const [from, step] = [Number(values[0]), Number(values[1]) - Number(values[0])];
  const isEven = values.length > 3 && values.every((value, index) => value === from + index * step);
  return isEven ? { from, to: Number(values.at(-1)), step } : undefined;
}

function section<Value>(entries: (readonly [string, Value])[]): Record<string, Value> | undefined {
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}
