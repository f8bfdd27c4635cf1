import { type Experiment, scenarioOf } from '../../experiment/experiment.js';
import { counted } from '../../input/words.js';
import { leadingFigure } from '../../stats/leading-figure.js';
import type { RunAnswer } from '../../studies/run/answer.js';
import { describeLengths } from '../numbers.js';
import { effectSentences } from './effects.js';
import { scenarioSentences } from './scenario.js';
import { sweepSentences } from './sweep.js';

/** The headline first. */
export function runSentences(experiment: Experiment, answer: RunAnswer): string[] {
  const { firstScenarios, mainFigures, balance } = answer;
  if (experiment.design.count === 1) {
    const [{ totals, lengths }] = firstScenarios;
    const leading = leadingFigure(experiment.measures, balance);
    return [...scenarioSentences(scenarioOf(experiment, 1), totals, leading), describeLengths(lengths)];
  }
  const explained = mainFigures.find(({ finding }) => finding || balance.isHeadline) ?? mainFigures[0];
  return [...sweepSentences(experiment, answer), ...effectSentences(experiment, explained)];
}

export function describeCertainty({ balance: { verdicts } }: RunAnswer): string {
  const exact = verdicts.filter(({ isExact }) => isExact).length;
  if (exact === verdicts.length)
    return 'Each level always plays the same way, so these figures are exact, for these levels only.';
  const some =
    exact > 0
      ? ` The figures of ${counted(exact, 'scenario')} without chance are exact, for these levels only.`
      : '';
  return `In brackets: the 95% interval, within which the true figure very likely lies.${some}`;
}
