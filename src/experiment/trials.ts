import type { OwnGame, OwnMeasure } from '../games/game.js';
import { measureKinds } from '../games/own/index.js';
import type { Kind } from '../stats/measures.js';
import { slotsOf } from '../stats/totals.js';
import { dealerFor } from './boards/dealer.js';
import { type Experiment, scenarioOf } from './experiment.js';
import { PlayError } from './play-error.js';
import { type Scenario, workloadOf } from './scenario.js';

/** By the engine's own guess, so that what a trial plays never depends on the clock. */
const NANOSECONDS_PER_TRIAL = 1e8;
/** A game that would take longer is cut short. */
const NANOSECONDS_PER_RUN = 2e9;
const [LEAST_RUNS, MOST_RUNS] = [2, 16];
/** For all the rounds of a trial that is repeated. */
const [NANOSECONDS_IN_ALL, RUNS_IN_ALL] = [2e9, 1024];

/** A scenario's first few runs, for learning about a user's code before a job starts. */
export interface Trial {
  readonly scenario: Scenario;
  readonly runs: number;
  /** How many times it may be played, each time on the next runs. */
  readonly rounds: number;
  /** Its games end sooner than the real ones, so an error in it may be one that they never meet. */
  readonly isCutShort: boolean;
}

export function trialOf(scenario: Scenario): Trial {
  const perTurn = scenario.game.viewer.nanosecondsPerTurn(workloadOf(scenario, 1));
  const turns = Math.min(scenario.turns, Math.ceil(NANOSECONDS_PER_RUN / perTurn));
  const perRun = perTurn * (turns + 1);
  const affordable = Math.floor(NANOSECONDS_PER_TRIAL / perRun);
  const runs = Math.min(Math.max(affordable, LEAST_RUNS), MOST_RUNS, scenario.runs);
  const rounds = Math.ceil(Math.min(NANOSECONDS_IN_ALL / perRun, RUNS_IN_ALL, scenario.runs) / runs);
  return { scenario: { ...scenario, turns }, runs, rounds, isCutShort: turns < scenario.turns };
}

/**
 * Only play can tell a game's rates, which give booleans, from its means. A trial is repeated on further runs
 * while a measure is unknown, and one that stays so is a mean.
 */
export function tryMeasures(experiment: Experiment, turnSeconds?: number): readonly OwnMeasure[] {
  const { spec, measures } = experiment.game;
  if (typeof spec === 'string' || measures.length === 0) return measures;
  const trials = [...new Set([1, experiment.design.count])].map((number) =>
    trialOf(scenarioOf(experiment, number)),
  );
  const kinds: (Kind | undefined)[] = measures.map(() => undefined);
  for (let round = 0; kinds.includes(undefined) && trials.some(({ rounds }) => round < rounds); round++) {
    for (const trial of trials.filter(({ rounds }) => round < rounds)) {
      for (const [index, kind] of kindsIn(spec, trial, round, turnSeconds).entries()) {
        if (kinds[index] !== 'rate') kinds[index] = kind ?? kinds[index];
      }
    }
  }
  return measures.map(({ name }, index) => ({ name, kind: kinds[index] ?? 'mean' }));
}

function kindsIn(game: OwnGame, trial: Trial, round: number, turnSeconds?: number): (Kind | undefined)[] {
  const { scenario, runs, isCutShort } = trial;
  const dealer = dealerFor(scenario);
  const start = 1 + round * runs;
  const workload = workloadOf(scenario, start);
  const isOfFirstSize = (slot: number): boolean => {
    const { rows, columns } = scenario.boards.shapeOf(start + slot);
    return rows === workload.size.rows && columns === workload.size.columns;
  };
  let firstRun = start;
  try {
    return measureKinds(game, {
      ...workload,
      setup: { ...scenario, turnSeconds },
      slots: slotsOf({ runs }).filter(isOfFirstSize),
      deal(slot) {
        firstRun = start + slot;
        return dealer(firstRun);
      },
    });
  } catch (cause) {
    if (isCutShort) return [];
    throw new PlayError(scenario, { firstRun, runs: 1 }, cause);
  }
}
