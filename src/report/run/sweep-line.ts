import { gridPosition, numberAt } from '../../experiment/design.js';
import { lineChart } from '../charts/line-chart.js';
import { compact, RATE_AXIS } from '../charts/plot.js';
import { isNumeric } from '../charts/setting-axis.js';
import { figure } from '../components.js';
import { type Html, html } from '../html.js';
import { lineKey } from '../species-style.js';
import { linkTo, type SweepView, settingOf } from './sweep-view.js';

/** A topic against one swept key. */
export function sweepLine({ data, topic, scenario, canvas }: SweepView, axis: number): Html {
  const { dimensions } = data.experiment.design;
  const setting = settingOf(data, axis);
  const position = gridPosition(dimensions, scenario);
  const numbers = data.shownValues[axis].map((index) => numberAt(dimensions, position.with(axis, index)));
  const isSubset = numbers.some((number) => !data.details[number]);
  const lines = topic.series.map((series) => ({
    ...series,
    points: numbers.map((number, index) => {
      const estimate = series.estimateIn(number);
      const words = `${setting.key} = ${setting.values[index]}\n${series.name}: ${series.describe(estimate)}`;
      return {
        ...estimate,
        ...linkTo(data, number, words),
        isHollow: isSubset ? !data.details[number] : undefined,
      };
    }),
  }));
  const scale =
    topic.kind === 'rate' ? RATE_AXIS : { zero: true, tickFormat: (value: number) => compact(value) };
  const chart = lineChart(canvas, {
    setting,
    lines,
    figure: { ...scale, label: topic.title },
    current: numbers.indexOf(scenario),
  });
  const keys = lines.map(({ colour, dashes, name }) => lineKey(colour, dashes, name));
  const hasBounds = lines.some(({ points }) => points.some(({ low, high }) => low !== high));
  return figure(
    `${topic.title}, by ${setting.key}`,
    [lines.length > 1 && html`<p class="legend">${keys}</p>`, chart],
    [
      hasBounds && `${isNumeric(setting) ? 'Bands' : 'Lines'} are ${topic.bounds}. `,
      html`<span class="needs-script">Choose a point for its details.${isSubset && ' Those with a solid dot have charts and games; the others have only figures.'}</span>`,
    ],
  );
}
