import type { Experiment } from '../../experiment/experiment.js';
import { figureNamed } from '../../experiment/figure-names.js';
import { canBeWon } from '../../experiment/headline.js';
import { boardsMatching } from '../../experiment/level-patterns.js';
import { isExact, type Scenario } from '../../experiment/scenario.js';
import type { Expectation, FigureName } from '../../experiment/spec.js';
import type { Stopping } from '../../runner/study.js';
import { figuresOf, UNDECIDED_RATE } from '../../stats/measures.js';
import { isPrecise, isRarelyKnown, isSurelyPrecise, isWithin, nextCheck } from '../../stats/precision.js';
import type { Tally } from '../../stats/tally.js';
import { sumsOf, type Totals } from '../../stats/totals.js';
import type { ScenarioResult } from '../../store/results.js';

/** A rate whose interval reaches farther than the experiment's `precision`. */
export interface ImpreciseRate extends FigureName {
  readonly scenario: number;
  /** A board's name, if it is the rate on that board alone. */
  readonly level?: string;
  /** Those in which it is known. */
  readonly runs: number;
  readonly reason: 'cap' | 'rarely known' | 'older version';
}

/** The `@LEVEL`s at which `expect` pins a rate. `precision` waits for those boards too, so they decide what is played. */
export function awaitedLevels(experiment: Experiment, expectations: readonly Expectation[]): string[] {
  if (experiment.precision === null) return [];
  const rates = expectations.filter((name) => figureNamed(experiment, name).measure.kind === 'rate');
  return [...new Set(rates.flatMap(({ level }) => level ?? []))].sort();
}

/** The indexes of the scenario's boards that these levels stand for. */
export function awaitedBoards({ levels }: Scenario, awaited: readonly string[]): number[] {
  const indexes = awaited.flatMap((level) => boardsMatching(level, Object.values(levels?.byIndex ?? {})));
  return [...new Set(indexes)].sort((a, b) => a - b);
}

export function stoppingFor(
  { precision }: Experiment,
  scenario: Scenario,
  awaited: readonly string[],
): Stopping | undefined {
  if (precision === null || isExact(scenario)) return undefined;
  const { measures, boards } = scenario;
  const indexes = awaitedBoards(scenario, awaited);
  const partsOf = (tally: Tally): Totals[] => [tally.totals, ...indexes.map((index) => tally.boards[index])];
  return {
    nextCheck: (runs) => nextCheck(runs, precision, boards.pass),
    isEnough: (tally) => partsOf(tally as Tally).every((totals) => isPrecise(totals, measures, precision)),
    isSurelyEnough: (runs) => isSurelyPrecise(indexes.length > 0 ? runs / boards.pass : runs, precision),
  };
}

/** A scenario's rates that are not known to `precision`: over all its boards, and on each awaited one. */
export function impreciseRatesIn(
  { scenario, record }: ScenarioResult,
  precision: number | null,
  awaited: readonly string[],
): ImpreciseRate[] {
  if (precision === null || isExact(scenario)) return [];
  const stop = record.totals.runs < scenario.runs ? 'older version' : 'cap';
  const rates = scenario.measures
    .filter((measure) => measure.kind === 'rate' && (measure !== UNDECIDED_RATE || canBeWon(scenario)))
    .flatMap((measure) => figuresOf(measure, scenario.species.length));
  const impreciseIn = (totals: Totals): ImpreciseRate[] =>
    rates
      .filter((figure) => !isWithin(sumsOf(totals, figure), precision))
      .map((figure) => ({
        scenario: scenario.number,
        ...(figure.measure.scope === 'species' && { species: scenario.species[figure.species].name }),
        measure: figure.measure.name,
        runs: sumsOf(totals, figure).size,
        reason: isRarelyKnown(sumsOf(totals, figure), totals.runs) ? 'rarely known' : stop,
      }));
  const onBoards = awaitedBoards(scenario, awaited).flatMap((index) =>
    impreciseIn(record.boards[index]).map((rate) => ({
      ...rate,
      level: scenario.levels?.byIndex[index].name,
    })),
  );
  return [...impreciseIn(record.totals), ...onBoards];
}
