import * as Plot from '@observablehq/plot';
import type { Experiment } from '../../experiment/experiment.js';
import { figureNamed } from '../../experiment/figure-names.js';
import type { FigureName } from '../../experiment/spec.js';
import type { Dimension } from '../../experiment/sweep-design.js';
import { capitalised, counted, grouped } from '../../input/words.js';
import type { MainFigure } from '../../studies/run/answer.js';
import { factorTitle, figureLabel } from '../../wording/labels.js';
import { pageCanvas } from '../charts/canvas.js';
import { compact, type Place, plainDots, RATE_AXIS } from '../charts/plot.js';
import { scatterChart } from '../charts/scatter-chart.js';
import { isNumeric } from '../charts/setting-axis.js';
import { figure, note, section } from '../components.js';
import { type Content, type Html, html } from '../html.js';
import { colourOfFigure } from '../species-style.js';

// Together these keep the section under half a megabyte.
const MOST_CHARTS = 48;
const MOST_DOTS = 500;

const WIDTH = 300;
/** A numeric key's range is cut into this many parts for the line of means. */
const BINS = 12;

/** A figure in one scenario, at a key's value or, if that is not a number, at its index. */
interface Point {
  readonly x: number;
  readonly y: number;
}

/** A sample has no rows or columns to draw, so each figure is plotted against each key. */
export function sampleSection(
  experiment: Experiment,
  figures: readonly MainFigure[],
  details: Content,
): Html {
  const { design, sweep: axes } = experiment;
  // Keys that are swept together are placed by the first of them.
  const keys = [...axes.keys()].filter((axis) => !axes[axis].isTied);
  const factors = keys.slice(0, MOST_CHARTS).map((axis, at) => ({
    factor: { ...axes[axis], key: design.factors[at].key },
    xs: placesAlong(experiment, axis),
  }));
  const shown = figures.slice(0, Math.floor(MOST_CHARTS / factors.length));
  const dots = design.count > MOST_DOTS ? `${grouped(MOST_DOTS)} of them, evenly chosen` : 'each';
  return section(
    'The sample',
    html`<p>${counted(design.count, 'scenario')} were drawn from all over the sweep, and there is a dot for ${dots}.
The bold marks are means over all of them, as the other settings vary.</p>`,
    details,
    shown.map((each) => {
      const ys = each.values ?? [];
      const title = capitalised(figureLabel(each));
      if (ys.every((y) => y === ys[0]))
        return note(`${title} is ${ys[0] === null ? 'unknown' : 'the same'} in every scenario.`);
      const charts = factors.map(({ factor, xs }) => {
        const points = ys.flatMap((y, at) => (y === null ? [] : [{ x: xs[at], y }]));
        return scatter(experiment, each, factor, points);
      });
      return figure(
        title,
        html`<div class="small-charts">${charts}</div>`,
        ys.includes(null) && 'Scenarios in which it is unknown are left out.',
      );
    }),
    (shown.length < figures.length || factors.length < keys.length) &&
      note('There is no room for every chart. summary.csv and measures.csv have all the figures.'),
  );
}

function placesAlong({ design, sweep }: Experiment, axis: number): number[] {
  const setting = sweep[axis];
  const indexes = isNumeric(setting)
    ? undefined
    : new Map(setting.values.map((value, index) => [value, index]));
  return Array.from({ length: design.count }, (_, index) => {
    const { value } = design.choicesOf(index + 1)[axis];
    return indexes?.get(value) ?? Number(value);
  });
}

function scatter(experiment: Experiment, name: FigureName, key: Dimension, points: readonly Point[]): Html {
  const { measure } = figureNamed(experiment, name);
  const isBanded = !isNumeric(key);
  const spacing = Math.max(points.length / MOST_DOTS, 1);
  const dots = Array.from({ length: Math.min(points.length, MOST_DOTS) }, (_, dot): Place => {
    const { x, y } = points[Math.floor(dot * spacing)];
    return [x, y];
  });
  const means = meansOf(points, isBanded);
  const meanAxis = { grid: true, ticks: 4, tickFormat: (y: number) => compact(y, 4) };
  return scatterChart(
    pageCanvas(WIDTH),
    measure.label,
    { ...key, key: factorTitle(experiment, key.key) },
    {
      height: 160,
      y: { ...(measure.kind === 'rate' ? RATE_AXIS : meanAxis), label: null },
      marks: [
        plainDots(dots, { stroke: colourOfFigure(experiment, name), strokeWidth: 4, strokeOpacity: 0.45 }),
        isBanded ? null : Plot.line(means, { x: 'x', y: 'y', strokeWidth: 2 }),
        Plot.dot(means, { x: 'x', y: 'y', r: 2.5, fill: 'currentColor' }),
      ],
    },
  );
}

function meansOf(points: readonly Point[], isBanded: boolean): Point[] {
  const xs = Float64Array.from(new Set(points.map(({ x }) => x))).sort();
  const width = (xs[xs.length - 1] - xs[0]) / BINS;
  const binOf = (x: number): number =>
    isBanded || xs.length <= BINS ? x : Math.min(Math.floor((x - xs[0]) / width), BINS - 1);
  const bins = new Map<number, { x: number; y: number; count: number }>();
  for (const { x, y } of points) {
    const sums = bins.get(binOf(x)) ?? { x: 0, y: 0, count: 0 };
    bins.set(binOf(x), { x: sums.x + x, y: sums.y + y, count: sums.count + 1 });
  }
  return [...bins.values()]
    .map(({ x, y, count }) => ({ x: x / count, y: y / count }))
    .sort((a, b) => a.x - b.x);
}
