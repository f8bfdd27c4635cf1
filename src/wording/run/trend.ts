// What drives the leading figure, and which way.
import type { Experiment } from '../../experiment/experiment.js';
import { figureNamed } from '../../experiment/figure-names.js';
import { capitalised, listed } from '../../input/words.js';
import type { RunAnswer } from '../../studies/run/answer.js';
import type { Trend, TrendPoint } from '../../studies/run/trend.js';
import { factorLabel, keysOfFactor, subjectOf, unitOf, valueLabel } from '../labels.js';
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
  const points = trend.course ?? [trend.highest, trend.lowest];
  const [figures, values] = [figuresAt(experiment, trend, points), valuesAt(experiment, trend, points)];
  return trend.course?.length === 2
    ? `${opening}: from ${values.join(' to ')}, ${subject} ${directionOf(points)} from ${figures.join(' to ')} on average.`
    : `${opening}: on average, ${subject} is ${pairs(trend, figures, values)}.`;
}

function onlySetting(experiment: Experiment, trend: Trend): string {
  const { key, lowest, highest, course, isClear } = trend;
  const figure = figureNamed(experiment, trend);
  const [subject, setting] = [subjectOf(experiment, figure), factorLabel(experiment, key)];
  if (lowest.value === highest.value)
    return `In these runs, ${setting} does not change ${subject}: it is ${roundly(figure.measure.kind, lowest)}.`;
  const points = (isClear && course) || [lowest, highest];
  const [figures, values] = [figuresAt(experiment, trend, points), valuesAt(experiment, trend, points)];
  if (!isClear)
    return `These runs show no clear effect of ${setting}: ${subject} is ${figures.join(' to ')}.`;
  if (course?.length === 2)
    return `${capitalised(subject)} ${directionOf(points)} from ${figures.join(' to ')} as ${setting} goes from ${values.join(' to ')}.`;
  return `${capitalised(setting)} matters: ${subject} is ${pairs(trend, figures, values)}.`;
}

function directionOf([first, last]: readonly TrendPoint[]): string {
  return Number(last.value) > Number(first.value) ? 'rises' : 'falls';
}

/** Such as "80% at 0, 20% at 5 and 80% at 10". */
function pairs({ course }: Trend, figures: readonly string[], values: readonly string[]): string {
  return listed(
    figures.map((figure, index) => `${figure} ${course ? 'at' : 'with'} ${values[index]}`),
    'and',
  );
}

/** Two that differ never look the same. A mean of turns or creatures ends with its unit. */
function figuresAt(experiment: Experiment, trend: Trend, points: readonly TrendPoint[]): string[] {
  const { kind } = figureNamed(experiment, trend).measure;
  const rounded = points.map((point) => roundly(kind, point, false));
  const [first, second] = points.map(({ value }) => value);
  const texts =
    points.length === 2 && rounded[0] === rounded[1] ? beforeAndAfter(kind, first, second) : rounded;
  const unit = kind === 'mean' && unitOf({ ...trend, kind });
  return unit ? texts.with(-1, `${texts.at(-1)} ${unit}s`) : texts;
}

/** Keys that are swept together with one value, as a square board's sides are, have it once. */
function valuesAt(experiment: Experiment, trend: Trend, points: readonly TrendPoint[]): string[] {
  const keys = keysOfFactor(experiment, trend.key);
  return points.map(({ from, to }) => {
    const labels = keys.map(
      (key, axis) => (to ? `${from[axis]}–` : '') + valueLabel(experiment.game, key, (to ?? from)[axis]),
    );
    return new Set(labels).size === 1 ? labels[0] : labels.join(' & ');
  });
}
