import { type Experiment, hasLoadedBoards } from '../../experiment/experiment.js';
import { figureNamed } from '../../experiment/figures.js';
import { boardsMatching } from '../../experiment/level-patterns.js';
import { isExact, type Scenario } from '../../experiment/scenario.js';
import type { Expectation, FigureName } from '../../experiment/spec.js';
import { counted, listed, namedScenarios, quoted } from '../../input/words.js';
import type { Stopping } from '../../runner/study.js';
import { figuresOf } from '../../stats/measures.js';
import {
  isPrecise,
  isRarelyKnown,
  isSurelyPrecise,
  isWithin,
  nextCheck,
  RARELY_KNOWN,
} from '../../stats/precision.js';
import type { Tally } from '../../stats/tally.js';
import { sumsOf, type Totals } from '../../stats/totals.js';
import type { Results } from '../../store/results.js';

const REASONS = ['cap', 'rarely known', 'older version'] as const;

/** A rate whose interval reaches farther than the experiment's `precision`. */
export interface ImpreciseRate extends FigureName {
  readonly scenario: number;
  /** A board's name, if it is the rate on that board alone. */
  readonly level?: string;
  /** Those in which it is known. */
  readonly runs: number;
  readonly reason: (typeof REASONS)[number];
}

const EXPLANATIONS: Record<ImpreciseRate['reason'], string> = {
  cap: 'The cap on runs came first.',
  'rarely known': `Under ${100 * RARELY_KNOWN}% of games count towards that, so no more were played for it.`,
  'older version': 'The version that played these results did not wait for that.',
};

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

/** The rates that are not known to the experiment's `precision`, scenario by scenario. */
export async function impreciseRates(results: Results): Promise<ImpreciseRate[]> {
  const { precision } = results.experiment;
  const imprecise: ImpreciseRate[] = [];
  if (precision === null) return imprecise;
  const awaited = awaitedLevels(results.experiment, results.manifest.expect);
  for await (const { scenario, record } of results.scenarios()) {
    if (isExact(scenario)) continue;
    const stop = record.totals.runs < scenario.runs ? 'older version' : 'cap';
    imprecise.push(...impreciseIn(scenario, record.totals, precision, stop));
    for (const index of awaitedBoards(scenario, awaited)) {
      const level = scenario.levels?.byIndex[index].name;
      imprecise.push(
        ...impreciseIn(scenario, record.boards[index], precision, stop).map((rate) => ({ ...rate, level })),
      );
    }
  }
  return imprecise;
}

/** The scenarios that ran out of `runs` before they reached the experiment's `precision`. */
export async function scenariosAtCap(results: Results): Promise<number[]> {
  const capped = (await impreciseRates(results)).filter(({ reason }) => reason === 'cap');
  return [...new Set(capped.map(({ scenario }) => scenario))];
}

/** What became of the experiment's `precision`. There is nothing to say without one. */
export async function describePrecision(results: Results): Promise<string[]> {
  const { precision, measures, design } = results.experiment;
  if (precision === null) return [];
  const imprecise = await impreciseRates(results);
  const isAwaiting = awaitedLevels(results.experiment, results.manifest.expect).length > 0;
  const singly = isAwaiting ? ' and on each board where `expect` pins one' : '';
  const pooled = hasLoadedBoards(results.experiment) ? `, over all its boards together${singly}` : '';
  if (imprecise.length === 0) return [`Every scenario's rates are known to ±${precision}${pooled}.`];

  const sentences = REASONS.flatMap((reason) => {
    // Rates that fell short in the same scenarios share a sentence.
    const labelsByPlace = new Map<string, string[]>();
    for (const { name, label } of measures) {
      const short = imprecise.filter((rate) => rate.reason === reason && rate.measure === name);
      if (short.length === 0) continue;
      const numbers = [...new Set(short.map(({ scenario }) => scenario))];
      const place = onLevels(short) + (design.count > 1 ? ` in ${namedScenarios(numbers)}` : '');
      const phrase = label === name ? quoted(name) : label.toLowerCase();
      labelsByPlace.set(place, [...(labelsByPlace.get(place) ?? []), phrase]);
    }
    return [...labelsByPlace].map(
      ([place, labels]) =>
        `Not known to ±${precision}${place}: ${listed(labels, 'and')}. ${EXPLANATIONS[reason]}`,
    );
  });
  return [...sentences, `Any other rate is known to ±${precision}${pooled}.`];
}

/** Says where rates fell short, unless that was over all boards together. */
function onLevels(rates: readonly ImpreciseRate[]): string {
  if (rates.some(({ level }) => level === undefined)) return '';
  const levels = [...new Set(rates.map(({ level }) => level as string))];
  return ` on ${levels.length > 1 ? counted(levels.length, 'board') : quoted(levels[0])}`;
}

function impreciseIn(
  scenario: Scenario,
  totals: Totals,
  precision: number,
  stop: ImpreciseRate['reason'],
): ImpreciseRate[] {
  return scenario.measures
    .filter(({ kind }) => kind === 'rate')
    .flatMap((measure) => figuresOf(measure, scenario.species.length))
    .filter((figure) => !isWithin(sumsOf(totals, figure), precision))
    .map((figure) => ({
      scenario: scenario.number,
      ...(figure.measure.scope === 'species' && { species: scenario.species[figure.species].name }),
      measure: figure.measure.name,
      runs: sumsOf(totals, figure).size,
      reason: isRarelyKnown(sumsOf(totals, figure), totals.runs) ? 'rarely known' : stop,
    }));
}
