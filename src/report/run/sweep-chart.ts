import { describeSettings, gridPosition, numberAt } from '../../experiment/sweep-design.js';
import { grouped } from '../../input/words.js';
import { LEAST_GAMES_TO_JUDGE } from '../../stats/leading-figure.js';
import { factorLabel, factorTitle } from '../../wording/labels.js';
import {
  type ColourScale,
  greyKey,
  outlineKey,
  roundedPercent,
  scaleLegend,
} from '../charts/colour-scale.js';
import { heatMap } from '../charts/heat-map.js';
import { lineChart } from '../charts/line-chart.js';
import { type Canvas, compact, RATE_AXIS } from '../charts/plot.js';
import { isNumeric, type Setting } from '../charts/setting-axis.js';
import { figure } from '../components.js';
import { type Html, html } from '../html.js';
import { lineKey } from '../species-style.js';
import type { RunData } from './data.js';
import { lineMetrics, type Metric, mapMetrics } from './sweep-metrics.js';

/** What a chart of the sweep is drawn from. */
interface SweepView {
  readonly data: RunData;
  readonly metric: Metric;
  /** It is highlighted, and sets the keys that are not drawn. */
  readonly scenario: number;
  readonly canvas: Canvas;
}

/** The one or two keys with most values. The reader chooses a value for each of the others. */
export function drawnAxes({ shownValues }: RunData): number[] {
  const byLength = [...shownValues.keys()].sort((a, b) => shownValues[b].length - shownValues[a].length);
  return byLength.slice(0, shownValues[byLength[1]]?.length > 1 ? 2 : 1);
}

export function metricsOf(data: RunData): Metric[] {
  return drawnAxes(data).length === 1 ? lineMetrics(data) : mapMetrics(data);
}

/** `key` is that of the metric that the reader has chosen, if any. */
export function sweepChart(data: RunData, scenario: number, canvas: Canvas, key?: string): Html {
  const [axes, metrics] = [drawnAxes(data), metricsOf(data)];
  const view = { data, scenario, canvas, metric: metrics.find((other) => other.key === key) ?? metrics[0] };
  return axes.length === 1 ? sweepLine(view, axes[0]) : sweepMap(view, axes);
}

function settingOf({ experiment, shownValues }: RunData, axis: number): Setting {
  const { key, values } = experiment.design.dimensions[axis];
  return { key: factorTitle(experiment, key), values: shownValues[axis].map((index) => values[index]) };
}

/** The tooltip and the link of a scenario's mark. */
function linkTo({ details }: RunData, scenario: number, words: string): { title: string; href: string } {
  return { title: details[scenario] ? words : `${words}\nno charts`, href: `#scenario-${scenario}` };
}

/** A metric against one swept key. */
function sweepLine({ data, metric, scenario, canvas }: SweepView, axis: number): Html {
  const { dimensions } = data.experiment.design;
  const setting = settingOf(data, axis);
  const position = gridPosition(dimensions, scenario);
  const numbers = data.shownValues[axis].map((index) => numberAt(dimensions, position.with(axis, index)));
  const isSubset = numbers.some((number) => !data.details[number]);
  const lines = metric.series.map((series) => ({
    ...series,
    points: numbers.map((number, index) => {
      const estimate = series.estimateIn(number);
      const words = `${setting.key} = ${setting.values[index]}\n${series.name}: ${series.describe(estimate)}`;
      const isHollow = isSubset ? !data.details[number] : undefined;
      return { isHollow, ...estimate, ...linkTo(data, number, words) };
    }),
  }));
  const scale =
    metric.kind === 'rate' ? RATE_AXIS : { zero: true, tickFormat: (value: number) => compact(value) };
  const chart = lineChart(canvas, {
    setting,
    lines,
    figure: { ...scale, label: metric.title },
    current: numbers.indexOf(scenario),
  });
  const keys = lines.map(({ colour, dashes, name }) => lineKey(colour, dashes, name));
  const hasBounds = lines.some(({ points }) => points.some(({ low, high }) => low !== high));
  return figure(
    `${metric.title}, by ${factorLabel(data.experiment, dimensions[axis].key)}`,
    [lines.length > 1 && html`<p class="legend">${keys}</p>`, chart],
    [
      hasBounds && `${isNumeric(setting) ? 'Bands' : 'Lines'} are ${metric.bounds ?? '95% intervals'}. `,
      'The grey bar marks the scenario below. ',
      html`<span class="needs-script">Choose a point for its details.${isSubset && ' Those with a solid dot have charts and games; the others have only figures.'}</span>`,
    ],
  );
}

/** A metric against two swept keys. */
function sweepMap({ data, metric, scenario, canvas }: SweepView, [across, down]: readonly number[]): Html {
  const { dimensions } = data.experiment.design;
  const position = gridPosition(dimensions, scenario);
  const settings = [settingOf(data, across), settingOf(data, down)] as const;
  const [series] = metric.series;
  const cells = data.shownValues[across].flatMap((xIndex, x) =>
    data.shownValues[down].map((yIndex, y) => {
      const number = numberAt(dimensions, position.with(across, xIndex).with(down, yIndex));
      const estimate = series.estimateIn(number);
      const { value } = estimate;
      const words = `${describeSettings(settings, [settings[0].values[x], settings[1].values[y]])}\n${series.describe(estimate)}`;
      const label = value === null ? undefined : labelOf(metric, value);
      const obstacle = metric.obstacleIn?.(number);
      // Half of a few decided games would look like an even game.
      const shaded = obstacle === 'mostly undecided' ? null : value;
      return { x, y, value: shaded, label, obstacle, number, ...linkTo(data, number, words) };
    }),
  );
  const charted = cells.filter(({ number }) => data.details[number]);
  const scarce = cells.filter(({ obstacle }) => obstacle === 'too few games').length;
  const isSubset = charted.length < cells.length;
  const title = metric.kind === 'rate' ? `${metric.title}, in %` : metric.title;
  const values = cells.flatMap(({ value }) => value ?? []);
  const [scale, ends] = scaleOf(metric, values);
  const grey =
    values.length < cells.length && greyKey(metric.obstacleIn ? 'mostly undecided' : 'no game to measure');
  const chart = heatMap(canvas, title, {
    settings,
    cells,
    scale,
    outlined: cells.filter(({ number }) => number === scenario),
    dotted: isSubset && !canvas.isAhead ? charted : [],
  });
  return figure(
    title,
    [scaleLegend(scale, ends, grey, outlineKey('the scenario below')), chart],
    [
      metric.rival && 'The fainter the colour, the more even the split. ',
      grey && metric.obstacleIn && 'A grey cell cannot be judged, since most of its games are undecided. ',
      scarce > 0 &&
        `In ${scarce < cells.length ? grouped(scarce) : 'all'} of the cells, fewer than ${LEAST_GAMES_TO_JUDGE} games are decided: too few to judge. `,
      html`<span class="needs-script">Choose a cell for its details.${isSubset && ' Those with a dot have charts and games; the others have only figures.'}</span>`,
    ],
  );
}

function labelOf({ kind }: Metric, value: number): string {
  return kind === 'rate' ? roundedPercent(value) : compact(value, value < 1000 ? 3 : 4);
}

/** With the labels of its ends. */
function scaleOf(metric: Metric, values: readonly number[]): [ColourScale, [string, string]] {
  const { kind, series, rival } = metric;
  const [own] = series;
  const split = rival && { even: 0.5, above: own.colour, below: rival.colour };
  if (split) return [split, [`all to ${rival.name}`, `all to ${own.name}`]];
  const shades = { above: own.colour, below: 'var(--paper)' };
  if (kind === 'rate') return [{ even: 0, ...shades }, ['0%', '100%']];
  const ends = values.length > 0 ? ([Math.min(...values), Math.max(...values)] as const) : ([0, 1] as const);
  return [{ even: ends[0], ends, ...shades }, [compact(ends[0], 4), compact(ends[1], 4)]];
}
