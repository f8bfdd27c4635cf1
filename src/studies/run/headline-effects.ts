import type { Experiment } from '../../experiment/experiment.js';
import { figureKey } from '../../experiment/figures.js';
import { FINAL_MEAN, type Figure, TURNS_MEAN, usersMeasuresIn } from '../../stats/measures.js';
import type { Effect, EffectFinding, Effects } from '../../store/effects-files.js';
import type { Balance } from './balance.js';
import { measureFor, rateFor } from './verdict.js';

/** A figure that the terminal and the page show effects for. */
export interface Headline {
  readonly figure: Figure;
  /** The largest total first. */
  readonly effects: readonly Effect[];
  /** There is none if its indices are unknown. */
  readonly finding: EffectFinding | undefined;
}

/** The figure that balance is judged by, the user's measures, the game's length and the final population. */
export function headlinesOf(experiment: Experiment, { basis, focus }: Balance, found: Effects): Headline[] {
  const headlineFor = (figure: Figure): Headline => {
    const key = figureKey(experiment, figure);
    return {
      figure,
      effects: found.effects
        .filter(({ measure }) => measure === key)
        .sort((a, b) => (b.total.value ?? 0) - (a.total.value ?? 0)),
      finding: found.effect_findings.find(({ measure }) => measure === key),
    };
  };
  const [share, rate, ...others] = [
    measureFor(basis),
    rateFor(basis),
    ...usersMeasuresIn(experiment.measures),
    TURNS_MEAN,
    FINAL_MEAN,
  ].map((measure) => headlineFor({ measure, species: focus }));
  // One scenario without a decided game leaves the share of wins unknown, but not the win rate.
  return [share.finding ? share : rate, ...others];
}
