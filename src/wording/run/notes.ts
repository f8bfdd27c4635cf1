// What the terminal and the page both say under an answer: of games that loop, of `precision`, and of `expect`.
import { type Experiment, hasLoadedBoards } from '../../experiment/experiment.js';
import { figureKeyText, figureNamed } from '../../experiment/figure-names.js';
import type { Expectation } from '../../experiment/spec.js';
import { counted, grouped, listed, namedScenarios, quoted } from '../../input/words.js';
import { RARELY_KNOWN } from '../../stats/precision.js';
import type { RunAnswer } from '../../studies/run/answer.js';
import type { ExpectationCheck } from '../../studies/run/expect.js';
import type { ImpreciseRate } from '../../studies/run/precision.js';
import { withInterval } from '../numbers.js';

const EXPLANATIONS: Record<ImpreciseRate['reason'], string> = {
  cap: 'The cap on runs came first.',
  'rarely known': `Under ${100 * RARELY_KNOWN}% of games count towards that, so no more were played for it.`,
  'older version': 'The version that played these results did not wait for that.',
};

/** For an experiment that has forgotten its board. Sides that only choose, or that win all the same, need no creatures. */
export function describeEmptiness(
  { game, species }: Experiment,
  { hasCreatures, ranges }: RunAnswer,
): string | undefined {
  if (hasCreatures || !game.code || game.mayChoose || species.length === 0 || ranges.undecided[0] < 1)
    return undefined;
  return `No game ever had a creature: if it needs some, write \`board: { population: { ${species[0].name}: 10 } }\`.`;
}

/** A count of these runs, not an estimate. A loop that starts late can be missed, so it is the least that there are. */
export function describeLoops({ loops, undecided: { games: undecided } }: RunAnswer): string | undefined {
  if (loops.length === 0) return undefined;
  const looping = loops.reduce((sum, each) => sum + each.looping, 0);
  const games = counted(undecided, 'undecided game');
  const share =
    looping < undecided
      ? `At least ${grouped(looping)} of the ${games}`
      : `${undecided > 1 ? 'All' : 'The'} ${games}`;
  const [verb, them] = looping > 1 ? ['repeat', 'them'] : ['repeats', 'it'];
  return `${share} ${verb} in an exact cycle, so more turns would never decide ${them}.`;
}

/** What became of the experiment's `precision`. There is nothing to say without one. */
export function describePrecision(experiment: Experiment, { imprecise, awaitedLevels }: RunAnswer): string[] {
  const { precision, measures, design } = experiment;
  if (precision === null) return [];
  const singly = awaitedLevels.length > 0 ? ' and on each board where `expect` pins one' : '';
  const pooled = hasLoadedBoards(experiment) ? `, over all its boards together${singly}` : '';
  if (imprecise.length === 0) return [`Every scenario's rates are known to ±${precision}${pooled}.`];

  const sentences = Object.entries(EXPLANATIONS).flatMap(([reason, explanation]) => {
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
      ([place, labels]) => `Not known to ±${precision}${place}: ${listed(labels, 'and')}. ${explanation}`,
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

export function describeBounds(expectation: Expectation, experiment: Experiment): string {
  const { min, max } = expectation;
  const isRate = figureNamed(experiment, expectation).measure.kind === 'rate';
  const asTyped = (bound: number): string =>
    isRate ? `${Number((100 * bound).toPrecision(12))}%` : `${bound}`;
  const [low, high] = [min, max].map((bound) => (bound === undefined ? undefined : asTyped(bound)));
  if (low && high) return `${low} to ${high}`;
  return low ? `at least ${low}` : `at most ${high}`;
}

export function describeCheck(unmet: ExpectationCheck, experiment: Experiment): string {
  const { estimate, verdict, runsNeeded } = unmet;
  const { precision } = experiment;
  const { kind } = figureNamed(experiment, unmet).measure;
  const value = estimate.value === null ? 'unknown' : withInterval(kind, estimate);
  const found = `${figureKeyText(unmet)} is ${value}, expected ${describeBounds(unmet, experiment)}: ${verdict}`;
  if (verdict === 'outside') return found;
  if (runsNeeded === null) return `${found} to say, or to guess how many would do`;
  return `${found} to say; about ${grouped(runsNeeded)} would do${precision === null ? '' : ', if `precision` does not end it sooner'}`;
}
