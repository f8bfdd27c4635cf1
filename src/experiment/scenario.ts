import type { Size } from '../games/board.js';
import type { Setup, Until } from '../games/game.js';
import { gameNamed } from '../games/index.js';
import { type Axis, boardSetKey, type Experiment, type LoadedBoard, type SweptValue } from './experiment.js';

export interface GeneratedBoards extends Size {
  readonly kind: 'generated';
  /** By the index of the species. */
  readonly population: readonly number[];
  /** Two species play each board twice: runs 1 and 2 share the first, with their places swapped in run 2. */
  readonly isMirrored?: boolean;
}

export interface LoadedBoards {
  readonly kind: 'loaded';
  readonly count: number;
  /** By index. A batch carries only those that it plays. */
  readonly byIndex: Readonly<Record<number, LoadedBoard>>;
}

/** One combination of an experiment's swept values: plain data, and all that a worker needs. */
export interface Scenario extends Setup {
  /** From 1. */
  readonly number: number;
  readonly swept: readonly SweptValue[];
  readonly game: string;
  readonly seed: string;
  /** Over all its boards. */
  readonly runs: number;
  readonly turns: number;
  readonly until: Until;
  readonly boards: GeneratedBoards | LoadedBoards;
}

export function scenarioCount({ sweep }: { readonly sweep: readonly Axis[] }): number {
  return sweep.reduce((count, { values }) => count * values.length, 1);
}

/** For each axis, the index of this scenario's value. The last axis changes fastest. */
export function sweepPosition(sweep: readonly Axis[], number: number): number[] {
  const position = new Array<number>(sweep.length);
  for (let axis = sweep.length - 1, rest = number - 1; axis >= 0; axis--) {
    position[axis] = rest % sweep[axis].values.length;
    rest = Math.floor(rest / sweep[axis].values.length);
  }
  return position;
}

/** The experiment that has only this scenario, with its swept values written in. */
export function narrowTo(experiment: Experiment, number: number): Experiment {
  const population = experiment.board.population && { ...experiment.board.population };
  const board: Record<string, unknown> = { ...experiment.board, ...(population && { population }) };
  const rules = { ...experiment.rules };
  const species = [...experiment.species];
  let { turns } = experiment;
  sweepPosition(experiment.sweep, number).forEach((index, axis) => {
    const { key, values, programs } = experiment.sweep[axis];
    const { section, name } = splitKey(key);
    if (section === 'turns') turns = Number(values[index]);
    else if (section === 'rules') rules[name] = Number(values[index]);
    else if (section === 'board') board[name] = values[index];
    else if (section === 'board.population' && population) population[name] = Number(values[index]);
    else if (section === 'species') {
      const at = species.findIndex((entry) => entry.name === name);
      if (at >= 0) species[at] = { ...species[at], program: programs?.[index] };
    }
  });
  return { ...experiment, turns, rules, species, board: { ...experiment.board, ...board }, sweep: [] };
}

export function scenarioOf(experiment: Experiment, number: number): Scenario {
  const { game, seed, runs, turns, until, rules, species, board, boardSets } = narrowTo(experiment, number);
  const swept = sweepPosition(experiment.sweep, number).map(
    (index, axis) => experiment.sweep[axis].values[index],
  );
  const shared = { number, swept, game, seed, turns, until, rules, species };
  const { rows, columns, population } = board;
  if (population) {
    const counts = species.map(({ name }) => population[name]);
    return { ...shared, runs, boards: { kind: 'generated', rows, columns, population: counts } };
  }
  const byIndex = boardSets[boardSetKey(board)];
  return {
    ...shared,
    runs: runs * byIndex.length,
    boards: { kind: 'loaded', count: byIndex.length, byIndex },
  };
}

export function* scenariosOf(experiment: Experiment): Generator<Scenario> {
  for (let number = 1, count = scenarioCount(experiment); number <= count; number++) {
    yield scenarioOf(experiment, number);
  }
}

/** The most runs that the experiment can take. */
export function plannedRuns(experiment: Experiment): number {
  if (experiment.board.population) return experiment.runs * scenarioCount(experiment);
  let runs = 0;
  for (const scenario of scenariosOf(experiment)) runs += scenario.runs;
  return runs;
}

/** How many runs it takes to play every board once. For generated boards, that is 1. */
export function boardCount({ boards }: Scenario): number {
  return boards.kind === 'loaded' ? boards.count : 1;
}

export function creatureCount({ population }: GeneratedBoards): number {
  return population.reduce((sum, count) => sum + count, 0);
}

export function mostSquares({ boards }: Scenario): number {
  const sizes = boards.kind === 'loaded' ? Object.values(boards.byIndex) : [boards];
  return sizes.reduce((most, { rows, columns }) => Math.max(most, rows * columns), 1);
}

/** Runs go round the boards, so that any prefix covers them evenly. */
export function boardIndexOf({ count }: LoadedBoards, run: number): number {
  return (run - 1) % count;
}

/** Whether the runs are all there is, not a sample: loaded boards, of a game without chance. */
export function isExact({ boards, game }: Scenario): boolean {
  return boards.kind === 'loaded' && !gameNamed(game).hasCoins;
}

/** A species' name may have dots in it, so only the front of a key is split. */
export function splitKey(key: string): { section: string; name: string } {
  const [, section, name = ''] = /^(board\.population|[^.]*)(?:\.(.*))?$/s.exec(key) ?? [];
  return { section, name };
}

/** Such as "board.rows = 10, turns = 50". */
export function describeSettings(sweep: readonly Pick<Axis, 'key'>[], swept: readonly SweptValue[]): string {
  return sweep.map(({ key }, axis) => `${key} = ${swept[axis]}`).join(', ');
}

/** The scenario at this position: the inverse of `sweepPosition`. */
export function numberAt(sweep: readonly Axis[], position: readonly number[]): number {
  return 1 + sweep.reduce((index, { values }, axis) => index * values.length + position[axis], 0);
}
