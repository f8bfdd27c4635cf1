// What drives the leading figure, and which way.
import type { Experiment } from '../../experiment/experiment.js';
import { figureNamed } from '../../experiment/figure-names.js';
import { capitalised } from '../../input/words.js';
import type { RunAnswer } from '../../studies/run/answer.js';
import type { Trend, TrendPoint } from '../../studies/run/trend.js';
import { describeValues, factorLabel, keysOfFactor, subjectOf, valueLabel } from '../labels.js';
import { beforeAndAfter, roundly } from '../numbers.js';
import { type Sentence, someOf } from '../study.js';

export function trendSentence(experiment: Experiment, { trend, mainFigures }: RunAnswer): Sentence {
  if (!trend) return false;
  if (!trend.isAverage) return onlySetting(experiment, trend);
  const [first, ...rivals] = (mainFigures[0].finding?.top_keys ?? []).map((key) =>
    factorLabel(experiment, key),
  );
  const rank = rivals.length > 0 ? `matters, and ${someOf(rivals, 'or')} may matter as much` : 'matters most';
  const opening = `${capitalised(first)} ${rank}`;
  if (!trend.isClear) return `${opening}, in a way that depends on the other settings.`;
  const subject = subjectOf(experiment, figureNamed(experiment, trend));
  const points = trend.ends ?? [trend.highest, trend.lowest];
  const [[a, b], [x, y]] = [figuresAt(experiment, trend, points), valuesAt(experiment, trend, points)];
  const at = typeof points[0].from[0] === 'number' ? 'at' : 'with';
  const course = trend.ends
    ? `from ${x} to ${y}, ${subject} ${directionOf(points)} from ${a} to ${b}`
    : `${subject} is ${a} ${at} ${x}, and ${b} ${at} ${y}`;
  return `${opening}: ${course} on average.`;
}

function onlySetting(experiment: Experiment, trend: Trend): string {
  const { key, lowest, highest, ends, isClear } = trend;
  const figure = figureNamed(experiment, trend);
  const [subject, setting] = [subjectOf(experiment, figure), factorLabel(experiment, key)];
  if (lowest.value === highest.value)
    return `In these runs, ${setting} does not change ${subject}: it is ${roundly(figure.measure.kind, lowest)}.`;
  const points = (isClear && ends) || [lowest, highest];
  const [a, b] = figuresAt(experiment, trend, points);
  if (!isClear) return `These runs show no clear effect of ${setting}: ${subject} is ${a} to ${b}.`;
  const [x, y] = valuesAt(experiment, trend, points);
  if (ends)
    return `${capitalised(subject)} ${directionOf(ends)} from ${a} to ${b} as ${setting} goes from ${x} to ${y}.`;
  const [least, most] = points.map(({ from }) =>
    describeValues(experiment.game, keysOfFactor(experiment, key), from),
  );
  return `${capitalised(subject)} is highest, at ${b}, when ${most}, and lowest, at ${a}, when ${least}.`;
}

function directionOf([first, last]: readonly TrendPoint[]): string {
  return Number(last.value) > Number(first.value) ? 'rises' : 'falls';
}

/** Two that differ never look the same. */
function figuresAt(experiment: Experiment, trend: Trend, points: readonly TrendPoint[]): string[] {
  const { kind } = figureNamed(experiment, trend).measure;
  const [a, b] = points.map((point) => roundly(kind, point, false));
  return a === b ? beforeAndAfter(kind, points[0].value, points[1].value) : [a, b];
}

function valuesAt(experiment: Experiment, trend: Trend, points: readonly TrendPoint[]): string[] {
  const keys = keysOfFactor(experiment, trend.key);
  return points.map(({ from, to }) =>
    keys
      .map((key, axis) => (to ? `${from[axis]}–` : '') + valueLabel(experiment.game, key, (to ?? from)[axis]))
      .join(' & '),
  );
}
