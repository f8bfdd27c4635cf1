import { type Experiment, scenarioOf } from '../../experiment/experiment.js';
import { counted } from '../../input/words.js';
import { leadingFigure } from '../../stats/leading-figure.js';
import type { RunAnswer } from '../../studies/run/answer.js';
import { describeLengths } from '../numbers.js';
import { playersSentence } from '../players.js';
import { type Sentence, type Wording, wording } from '../study.js';
import { sweepOf } from './caveats.js';
import { choicesNote, standoutSentence, unaskedSentence } from './choices.js';
import { ladderSentences } from './ladder.js';
import { describeEmptiness, describeLoops } from './notes.js';
import { scenarioSentences } from './scenario.js';
import { sweepSentences } from './sweep.js';

export function runWording(experiment: Experiment, answer: RunAnswer): Wording {
  const { players, firstScenarios } = answer;
  const found = findings(experiment, answer).filter(Boolean);
  // A ladder's levels are part of what it asks.
  const first = found.splice(0, answer.ladder?.unwon.length ? 2 : 1);
  const lengths = experiment.design.count === 1 && describeLengths(firstScenarios[0].lengths);
  return wording(
    [
      ...first,
      describeEmptiness(experiment, answer),
      !first.includes(unaskedSentence(answer)) && unaskedSentence(answer),
      standoutSentence(experiment, answer),
      ...found,
      playersSentence(players),
      lengths,
    ],
    [choicesNote(answer), describeLoops(answer)],
  );
}

/** The most telling first. */
function findings(experiment: Experiment, answer: RunAnswer): Sentence[] {
  const { firstScenarios, balance, ladder, undecided } = answer;
  if (experiment.design.count > 1) {
    const sweep = sweepOf(experiment, answer);
    return ladder ? ladderSentences(sweep, ladder) : sweepSentences(sweep);
  }
  return scenarioSentences(scenarioOf(experiment, 1), {
    ...firstScenarios[0],
    leading: leadingFigure(experiment.measures, balance),
    isCutOff: undecided.areCutOff,
  });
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
