import type * as Plot from '@observablehq/plot';
import { gridPosition, numberAt } from '../../experiment/sweep-design.js';
import { grouped } from '../../input/words.js';
import { factorTitle } from '../../wording/labels.js';
import { type BandPoint, bandedCurve, type Canvas, compact, draw, wholeOnly } from '../charts/plot.js';
import { figure, note } from '../components.js';
import { type Content, html } from '../html.js';
import { colourOf, lineKey } from '../species-style.js';
import type { ChartData } from './chart-data.js';
import type { RunData } from './data.js';

/** From cold to warm, so that the lines' colours are in the order of their values. All show on light and on dark. */
const RAMP = ['#3d7fe0', '#12a5b8', '#2fa85a', '#a3a81c', '#e69f00', '#e8602c', '#d6336c', '#a347ba'];

interface Curve {
  readonly name: string;
  readonly colour: string;
  readonly data: ChartData;
}

/** The swept keys whose values can be drawn side by side, the one with most values first. A sample has none. */
export function seriesAxes({ experiment, shownValues }: RunData): number[] {
  if (experiment.design.blocks || !experiment.game.series?.length) return [];
  return [...shownValues.keys()]
    .filter((axis) => shownValues[axis].length > 1)
    .sort((a, b) => shownValues[b].length - shownValues[a].length);
}

/** Each series of one scenario. */
export function seriesCharts({ experiment }: RunData, data: ChartData, canvas: Canvas): Content {
  return chartsOf(
    experiment.game.series ?? [],
    [{ name: '', colour: colourOf(experiment.species.length), data }],
    canvas,
  );
}

/** Each series, with a line for each value of one swept key. The other keys are as in the `current` scenario. */
export function sweptSeriesCharts(data: RunData, current: number, axis: number, canvas: Canvas): Content {
  const { dimensions } = data.experiment.design;
  const { key, values } = dimensions[axis];
  const position = gridPosition(dimensions, current);
  const charted = data.shownValues[axis]
    .map((index) => ({
      name: String(values[index]),
      data: data.details[numberAt(dimensions, position.with(axis, index))],
    }))
    .filter((curve) => curve.data);
  const colours = evenlyChosen(RAMP, charted.length);
  const curves = evenlyChosen(charted, RAMP.length).map((curve, index) => ({
    ...curve,
    colour: colours[index],
  }));
  const fixed = dimensions.flatMap((other, at) =>
    at === axis ? [] : [`${factorTitle(data.experiment, other.key)} = ${other.values[position[at]]}`],
  );
  return [
    html`<p class="legend"><b>${factorTitle(data.experiment, key)}</b>${curves.map(({ colour, name }) => lineKey(colour, undefined, name))}</p>`,
    fixed.length > 0 && note(`With ${fixed.join(', ')}.`),
    curves.length > 0 &&
      html`<div class="pair">${chartsOf(data.experiment.game.series ?? [], curves, canvas)}</div>`,
    curves.length < values.length &&
      note(`These are ${curves.length} of its ${grouped(values.length)} values. series.csv has them all.`),
  ];
}

function chartsOf(names: readonly string[], curves: readonly Curve[], canvas: Canvas): Content {
  const drawn = names.slice(0, curves[0].data.series?.length ?? 0);
  const lastTurn = Math.max(1, ...curves.map(({ data: { turns } }) => turns[turns.length - 1]));
  const isThinned = curves.some(({ data }) => data.turns.length <= data.turns[data.turns.length - 1]);
  const caption = `The mean, with its 95% interval. A game that has ended keeps its last value.${isThinned ? ' Not every turn has a point of its own.' : ''}`;
  const charts = drawn.map((name, series) => {
    const lines = curves.map(({ data }) => pointsOf(data, series, lastTurn));
    if (lines.flat().every(({ value }) => value === null)) return note(`“${name}” is never known.`);
    const y: Plot.ScaleOptions = {
      label: name,
      grid: true,
      ticks: 5,
      nice: true,
      tickFormat: (mean: number) => compact(mean),
    };
    const chart = draw(canvas, `${name} by turn`, {
      height: 280,
      x: { label: 'Turn', domain: [0, lastTurn], tickFormat: wholeOnly },
      y,
      marks: lines.map((points, line) => bandedCurve(points, curves[line].colour)),
    });
    return figure(`“${name}” over time`, chart, caption);
  });
  return [
    charts,
    drawn.length < names.length &&
      note(`These are the first ${drawn.length} series. series.csv has them all.`),
  ];
}

/** Once all of a scenario's games have ended, its line goes on level. */
function pointsOf({ series = [] }: ChartData, index: number, lastTurn: number): BandPoint[] {
  const { turns, mean, low, high } = series[index];
  const points = turns.map((x, at) => ({ x, value: mean[at], low: low[at], high: high[at] }));
  const last = points[points.length - 1];
  return last.x < lastTurn ? [...points, { ...last, x: lastTurn }] : points;
}

/** The first and the last among them. */
function evenlyChosen<Item>(items: readonly Item[], most: number): Item[] {
  const count = Math.min(items.length, most);
  return Array.from(
    { length: count },
    (_, index) => items[Math.round((index * (items.length - 1)) / Math.max(count - 1, 1))],
  );
}
