import * as Plot from '@observablehq/plot';
import type { Estimate } from '../../stats/intervals.js';
import { shortened } from '../fit-text.js';
import type { Html } from '../html.js';
import { bandedCurve, type Canvas, draw, MARGINS, type Place, plainDots } from './plot.js';
import { bandsDown, isNumeric, numberAxis, type Setting } from './setting-axis.js';

const MOST_DOTTED_POINTS = 60;
const HEIGHT = 320;
const TALLEST = 900;

export interface LinePoint extends Estimate {
  readonly title: string;
  readonly href?: string;
  /** The caption says what that means. Among very many points, only those that say false get a dot. */
  readonly isHollow?: boolean;
}

export interface Line {
  readonly colour: string;
  readonly dashes?: string;
  /** One for each of the setting's values. */
  readonly points: readonly LinePoint[];
}

export interface LineChart {
  readonly setting: Setting;
  readonly lines: readonly Line[];
  readonly figure: Plot.ScaleOptions & { readonly label: string };
  /** The index of a value to highlight. */
  readonly current?: number;
  /** Figures to rule a line at, such as a target. */
  readonly rules?: readonly number[];
}

/** Figures against a swept key: curves for numbers, and a row for each value of any other kind, which has no in-between. */
export function lineChart(canvas: Canvas, chart: LineChart): Html {
  const description = `${chart.figure.label} against ${chart.setting.key}`;
  return draw(canvas, description, (isNumeric(chart.setting) ? curves : rows)(chart, canvas));
}

function curves(
  { setting, lines, figure, current, rules = [] }: LineChart,
  { width, isAhead }: Canvas,
): Plot.PlotOptions {
  const xs = setting.values.map(Number);
  const isCrowded = xs.length > MOST_DOTTED_POINTS;
  return {
    height: HEIGHT,
    x: numberAxis(setting, width - MARGINS.left - MARGINS.right),
    y: { grid: true, ticks: 5, nice: true, ...figure, label: shortened([figure.label], HEIGHT - 30)[0] },
    marks: [
      current === undefined
        ? null
        : Plot.ruleX([xs[current]], { stroke: 'var(--rule)', strokeWidth: 14, strokeOpacity: 0.6 }),
      Plot.ruleY(rules),
      lines.map(({ points, colour, dashes }) => {
        const placed = points.map((point, index) => ({ ...point, x: xs[index] }));
        return bandedCurve(placed, colour, dashes);
      }),
      lines.map(({ points, colour }) => {
        const solid = points.flatMap(({ value, isHollow }, index): Place[] =>
          isHollow === false ? [[xs[index], value]] : [],
        );
        return isCrowded ? plainDots(solid, { stroke: colour, strokeWidth: 5 }) : null;
      }),
      // So many dots would hide the line, and are there only to be chosen.
      isCrowded && isAhead
        ? null
        : lines.map((line) => dots(line, { x: xs, y: 'value', opacity: isCrowded ? 0 : 1 })),
    ],
  };
}

function rows(
  { setting, lines, figure, current, rules = [] }: LineChart,
  { width }: Canvas,
): Plot.PlotOptions {
  const { length: count } = setting.values;
  const length = Math.min(Math.max(count * (16 + 8 * lines.length), 140), TALLEST);
  const { scale, margin } = bandsDown(setting, length, width);
  const y = [...setting.values.keys()];
  const step = length / count / (lines.length + 2);
  return {
    height: length + MARGINS.top + MARGINS.bottom,
    marginLeft: margin,
    x: { grid: true, ticks: 4, nice: true, ...figure, label: shortened([figure.label], width - margin)[0] },
    y: { ...scale, label: null, type: 'point', padding: 0.5 },
    marks: [
      current === undefined
        ? null
        : Plot.ruleY([current], { stroke: 'var(--rule)', strokeWidth: length / count, strokeOpacity: 0.4 }),
      Plot.ruleX(rules),
      lines.map((line, index) => {
        const dy = Math.min(step, 9) * (index - (lines.length - 1) / 2);
        return [
          Plot.ruleY(line.points, {
            y,
            dy,
            x1: 'low',
            x2: 'high',
            stroke: line.colour,
            strokeWidth: 2,
            strokeDasharray: line.dashes,
          }),
          dots(line, { y, dy, x: 'value' }),
        ];
      }),
    ],
  };
}

function dots({ points, colour }: Line, options: Plot.DotOptions): Plot.Markish {
  const fill = ({ isHollow }: LinePoint): string => (isHollow ? 'var(--paper)' : colour);
  return Plot.dot(points, {
    r: 4,
    stroke: colour,
    fill: { value: fill, scale: null },
    title: 'title',
    href: 'href',
    ...options,
  });
}
