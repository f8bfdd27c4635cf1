import type { Experiment } from '../../experiment/experiment.js';
import { capitalised, isPlural } from '../../input/words.js';
import { MOST_OPTIONS } from '../../stats/choices.js';
import { exactly } from '../../stats/intervals.js';
import type { RunAnswer } from '../../studies/run/answer.js';
import { doing } from '../labels.js';
import { roundly } from '../numbers.js';
import { type Sentence, someOf } from '../study.js';
import { placeOf } from './phrases.js';

export function standoutSentence(experiment: Experiment, { standouts }: RunAnswer): Sentence {
  const [standout] = standouts.options;
  if (!standout) return false;
  const { scenario, side, choice, option, winRate, othersRate, isStrong, isSkilled } = standout;
  const where = experiment.design.count > 1 ? ` ${placeOf(experiment, scenario)}` : '';
  const rates = `${doing(side, 'win')} ${roundly('rate', winRate)} of games with it, against ${roundly('rate', exactly(othersRate))} with the others`;
  const doubt = isSkilled ? `, though a ${isStrong ? 'winning' : 'losing'} side may simply pick it more` : '';
  return `Of the options for “${choice}”, “${option}” looks ${isStrong ? 'strong' : 'weak'}${where}: ${rates}${doubt}.`;
}

export function choicesNote({ standouts: { tests, options, isPastLimit } }: RunAnswer): Sentence {
  const [, ...others] = new Set(
    options.map(({ option, isStrong }) => `“${option}” (${isStrong ? 'strong' : 'weak'})`),
  );
  const parts = [
    tests > 0 && options.length === 0 && "No option's win rate stands out in these runs.",
    others.length > 0 && `Also standing out, in choices.csv: ${someOf(others)}.`,
    isPastLimit && `Only the first ${MOST_OPTIONS} choices of a side, and options of a choice, are counted.`,
  ].filter(Boolean);
  return parts.length > 0 && parts.join(' ');
}

export function unaskedSentence({ unasked }: RunAnswer): Sentence {
  if (unasked.length === 0) return false;
  const their = unasked.length > 1 || isPlural(unasked[0]) ? 'them' : 'it';
  return `${capitalised(someOf(unasked))} never had a choice to make, so who plays ${their} makes no difference.`;
}
