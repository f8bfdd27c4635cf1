import type { OwnMeasure } from '../games/game.js';
import { measureKinds } from '../games/own/index.js';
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

/** A scenario's first few runs, for learning about a user's code before a job starts. */
export interface Trial {
  readonly scenario: Scenario;
  readonly runs: number;
  /** Its games end sooner than the real ones, so an error in it may be one that they never meet. */
  readonly isCutShort: boolean;
}

export function trialOf(scenario: Scenario): Trial {
  const perTurn = scenario.game.viewer.nanosecondsPerTurn(workloadOf(scenario, 1));
  const turns = Math.min(scenario.turns, Math.ceil(NANOSECONDS_PER_RUN / perTurn));
  const affordable = Math.floor(NANOSECONDS_PER_TRIAL / (perTurn * (turns + 1)));
  const runs = Math.min(Math.max(affordable, LEAST_RUNS), MOST_RUNS, scenario.runs);
  return { scenario: { ...scenario, turns }, runs, isCutShort: turns < scenario.turns };
}

/** Only play can tell a game's rates, which give booleans, from its means. A measure that stays unknown is a mean. */
export function tryMeasures(experiment: Experiment, turnSeconds?: number): readonly OwnMeasure[] {
  const { spec, measures } = experiment.game;
  if (typeof spec === 'string' || measures.length === 0) return measures;
  const found = [...new Set([1, experiment.design.count])].map((number) => {
    const { scenario, runs, isCutShort } = trialOf(scenarioOf(experiment, number));
    const dealer = dealerFor(scenario);
    const workload = workloadOf(scenario, 1);
    const isOfFirstSize = (slot: number): boolean => {
      const { rows, columns } = scenario.boards.shapeOf(1 + slot);
      return rows === workload.size.rows && columns === workload.size.columns;
    };
    let firstRun = 1;
    try {
      return measureKinds(spec, {
        ...workload,
        setup: { ...scenario, turnSeconds },
        slots: slotsOf({ runs }).filter(isOfFirstSize),
        deal(slot) {
          firstRun = 1 + slot;
          return dealer(firstRun);
        },
      });
    } catch (cause) {
      if (isCutShort) return measures;
      throw new PlayError(scenario, { firstRun, runs: 1 }, cause);
    }
  });
  return measures.map(
    (measure, index) => found.map((kinds) => kinds[index]).find(({ kind }) => kind === 'rate') ?? measure,
  );
}
