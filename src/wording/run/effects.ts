import type { Experiment } from '../../experiment/experiment.js';
import { capitalised, listed } from '../../input/words.js';
import type { Effect } from '../../store/effects-files.js';
import type { MainFigure } from '../../studies/run/answer.js';
import { factorLabel, figureLabel } from '../labels.js';
import { roundly } from '../numbers.js';

const NAMED_KEYS = 3;

/** Which setting matters most to a figure, and which two interact most. Nothing, if its indices are unknown. */
export function effectSentences(experiment: Experiment, figure: MainFigure): string[] {
  const { effects, finding } = figure;
  if (!finding) return [];
  const { top_keys: top, interaction } = finding;
  const [first, second] = effects;
  const subject = `the ${figureLabel(figure)}`;
  if (first.total.low === 0)
    return [`There are too few games or scenarios to tell which setting matters most to ${subject}.`];
  const label = (key: string): string => factorLabel(experiment, key);
  const share = ({ total }: Effect): string => roundly('rate', total);
  const contenders = effects.filter(({ key }) => top.includes(key));
  const named = contenders.slice(0, NAMED_KEYS).map((effect) => `${label(effect.key)} in ${share(effect)}`);
  const more =
    contenders.length > named.length
      ? `, and ${contenders.length - named.length} more may matter as much`
      : '';
  const sentences = [
    top.length === 1
      ? `${capitalised(label(first.key))} matters most to ${subject}. It has a part in ${share(first)} of the variation ` +
        `between scenarios, against ${share(second)} for ${label(second.key)}.`
      : `No one setting clearly matters most to ${subject}. These have a part in the variation between scenarios: ` +
        `${listed(named, 'and')}${more}.`,
  ];
  if (interaction) {
    const [one, other] = interaction.keys.map(label);
    sentences.push(
      `The strongest interaction found is that the effect of ${one} depends on ${other}. ` +
        `That accounts for ${roundly('rate', interaction.share)} of the variation.`,
    );
  }
  return sentences;
}
