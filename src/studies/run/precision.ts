import { type Experiment, hasLoadedBoards } from '../../experiment/experiment.js';
import { isExact, type Scenario } from '../../experiment/scenario.js';
import type { FigureName } from '../../experiment/spec.js';
import { listed, namedScenarios, quoted } from '../../input/words.js';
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
  /** Those in which it is known. */
  readonly runs: number;
  readonly reason: (typeof REASONS)[number];
}

const EXPLANATIONS: Record<ImpreciseRate['reason'], string> = {
  cap: 'The cap on runs came first.',
  'rarely known': `Under ${100 * RARELY_KNOWN}% of games count towards that, so no more were played for it.`,
  'older version': 'The version that played these results did not wait for that.',
};

/** The results version since which this experiment has played the runs that it plays now. Version 2 changed where `precision` stops. */
export function methodVersionOf({ precision }: Pick<Experiment, 'precision'>): number {
  return precision === null ? 1 : 2;
}

export function stoppingFor({ precision }: Experiment, scenario: Scenario): Stopping | undefined {
  if (precision === null || isExact(scenario)) return undefined;
  return {
    nextCheck: (runs) => nextCheck(runs, precision, scenario.boards.pass),
    isEnough: (tally) => isPrecise((tally as Tally).totals, scenario.measures, precision),
    isSurelyEnough: (runs) => isSurelyPrecise(runs, precision),
  };
}

/** The rates that are not known to the experiment's `precision`, scenario by scenario. */
export async function impreciseRates(results: Results): Promise<ImpreciseRate[]> {
  const { precision } = results.experiment;
  const imprecise: ImpreciseRate[] = [];
  if (precision === null) return imprecise;
  for await (const { scenario, record } of results.scenarios()) {
    if (!isExact(scenario)) imprecise.push(...impreciseIn(scenario, record.totals, precision));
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
  const pooled = hasLoadedBoards(results.experiment) ? ', over all its boards together' : '';
  if (imprecise.length === 0) return [`Every scenario's rates are known to ±${precision}${pooled}.`];

  const sentences = REASONS.flatMap((reason) => {
    // Rates that fell short in the same scenarios share a sentence.
    const labelsByPlace = new Map<string, string[]>();
    for (const { name, label } of measures) {
      const short = imprecise.filter((rate) => rate.reason === reason && rate.measure === name);
      if (short.length === 0) continue;
      const numbers = [...new Set(short.map(({ scenario }) => scenario))];
      const place = design.count > 1 ? ` in ${namedScenarios(numbers)}` : '';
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

function impreciseIn(scenario: Scenario, totals: Totals, precision: number): ImpreciseRate[] {
  const stop = totals.runs < scenario.runs ? 'older version' : 'cap';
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
