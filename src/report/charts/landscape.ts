// A figure over a study's scenarios, which need not be all of a grid.

import * as Plot from '@observablehq/plot';
import { pathOf } from '../../experiment/settings/table.js';
import type { SweptValue } from '../../experiment/spec.js';
import { keyGroups } from '../../experiment/sweep-design.js';
import { capitalised, listed } from '../../input/words.js';
import { goldenFraction } from '../../stats/arithmetic.js';
import type { Estimate } from '../../stats/intervals.js';
import { settingLabel } from '../../wording/labels.js';
import { figure } from '../components.js';
import { shortened } from '../fit-text.js';
import { type Content, html } from '../html.js';
import { NEUTRAL } from '../species-style.js';
import { forEveryWidth, halfCanvas } from './canvas.js';
import { type ColourScale, greyKey, scaleLegend } from './colour-scale.js';
import { heatMap } from './heat-map.js';
import { type LineChart, lineChart } from './line-chart.js';
import { type Place, plainDots } from './plot.js';
import { scatterChart } from './scatter-chart.js';
import { isNumeric, type Setting } from './setting-axis.js';

/** Of the faint ones, in each key's chart. */
const MOST_DOTS = 1000;
const SCATTER_HEIGHT = 220;

export interface ScenarioPoint extends Estimate {
  readonly swept: readonly SweptValue[];
  /** Its figure, for a tooltip. */
  readonly words: string;
  readonly isMarked: boolean;
}

export interface Landscape {
  readonly title: string;
  readonly keys: readonly string[];
  /** Those that are swept together with the one before. */
  readonly tied?: readonly string[];
  readonly points: readonly ScenarioPoint[];
  /** The first of the marked points, where they are ranked. */
  readonly best?: ScenarioPoint;
  readonly colour: string;
  readonly axis: LineChart['figure'];
  /** The figure that the others are judged against, such as no change or a target. */
  readonly level?: number;
  /** What a marked point is, such as "a finding". */
  readonly marked: string;
  /** A key in words, for an axis. */
  titleOf(key: string): string;
  /** A figure, short enough for a cell. */
  label(value: number): string;
}

/** One swept key, or several that move together, with each point's index among its values. */
interface Factor extends Setting {
  readonly keys: readonly string[];
  readonly indexes: readonly number[];
}

/** A line for one key, a heat map for a grid of two, and otherwise a chart for each key. Nothing, if no key varies. */
export function landscapeFigure(landscape: Landscape): Content {
  const { title, points } = landscape;
  const factors = factorsOf(landscape);
  if (factors.length === 0 || points.every(({ value }) => value === null)) return false;
  const cells = factors.reduce((count, { values }) => count * values.length, 1);
  const drawn =
    factors.length === 1 ? line : factors.length === 2 && cells <= 2 * points.length ? map : scatters;
  const [chart, caption] = drawn(landscape, factors);
  const together = factors.map(
    ({ keys }) =>
      keys.length > 1 &&
      ` ${capitalised(
        listed(
          keys.map((key) => settingLabel(key)),
          'and',
        ),
      )} change together.`,
  );
  return figure(title, chart, [caption, landscape.best && ' The first of them is highlighted.', together]);
}

function factorsOf({ keys, tied, points, titleOf }: Landscape): Factor[] {
  const together = new Map<string, number[]>();
  for (const axes of keyGroups(keys, tied)) {
    const pattern = indexed(
      points.map(({ swept }) => axes.map((axis) => swept[axis]).join(' & ')),
    ).indexes.join();
    together.set(pattern, [...(together.get(pattern) ?? []), ...axes]);
  }
  const factors = [...together.values()].map((axes) => {
    const all = points.map(({ swept }) =>
      axes.length > 1 ? axes.map((axis) => swept[axis]).join(' & ') : swept[axes[0]],
    );
    const order = all.every((value) => typeof value === 'number') ? all.toSorted((a, b) => a - b) : all;
    const own = axes.map((axis) => keys[axis]);
    // Several whole keys would be cut short on an axis, to the first alone.
    const key = own.length > 1 ? own.map((each) => pathOf(each).at(-1)).join(' & ') : titleOf(own[0]);
    return { key, keys: own, ...indexed(all, order) };
  });
  return factors.filter(({ values }) => values.length > 1);
}

function indexed(all: readonly SweptValue[], order = all): Omit<Factor, 'key' | 'keys'> {
  const values = [...new Set(order)];
  const places = new Map(values.map((value, index) => [value, index]));
  return { values, indexes: all.map((value) => places.get(value) ?? 0) };
}

function tooltipOf({ points }: Landscape, factors: readonly Factor[], point: number): string {
  const settings = factors.map(({ key, values, indexes }) => `${key} = ${values[indexes[point]]}`);
  return `${settings.join(', ')}\n${points[point].words}`;
}

function ruleKey({ level, label }: Landscape): string {
  return level === undefined ? '' : `The straight line is at ${label(level)}. `;
}

function line(landscape: Landscape, [setting]: readonly Factor[]): [Content, Content] {
  const { points, best, colour, axis, level, marked } = landscape;
  const order = [...points.keys()].sort((a, b) => setting.indexes[a] - setting.indexes[b]);
  const ordered = order.map((point) => ({
    ...points[point],
    title: tooltipOf(landscape, [setting], point),
    isHollow: !points[point].isMarked,
  }));
  const chart = forEveryWidth((canvas) =>
    lineChart(canvas, {
      setting: { key: setting.key, values: order.map((point) => setting.values[setting.indexes[point]]) },
      lines: [{ colour, points: ordered }],
      figure: axis,
      current: best && order.indexOf(points.indexOf(best)),
      rules: level === undefined ? [] : [level],
    }),
  );
  const bounds = isNumeric(setting) ? 'The band is the' : 'Each line is a';
  return [chart, `${bounds} 95% interval. ${ruleKey(landscape)}A solid dot is ${marked}.`];
}

function map(landscape: Landscape, factors: readonly Factor[]): [Content, Content] {
  const { title, points, best, colour, level, marked, label } = landscape;
  const [across, down] = factors.toSorted((a, b) => b.values.length - a.values.length);
  const cells = points.map(({ value }, point) => ({
    x: across.indexes[point],
    y: down.indexes[point],
    value,
    label: value === null ? undefined : label(value),
    title: tooltipOf(landscape, factors, point),
  }));
  const filled = new Set(cells.map(({ x, y }) => `${x} ${y}`));
  const missing = across.values
    .flatMap((_, x) => down.values.map((_, y) => ({ x, y, value: null, title: 'no figure' })))
    .filter(({ x, y }) => !filled.has(`${x} ${y}`));
  const grey = [...cells, ...missing].some(({ value }) => value === null) && greyKey('no figure');
  const values = [...points.flatMap(({ value }) => value ?? []), ...(level === undefined ? [] : [level])];
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const even = level ?? least;
  // Equal distances from the level get equally strong shades.
  const reach = Math.max(most - even, even - least);
  const below = colour === 'var(--species-1)' ? 'var(--species-0)' : 'var(--species-1)';
  const scale: ColourScale = { even, above: colour, below, ends: [even - reach, even + reach] };
  const chart = forEveryWidth((canvas) =>
    heatMap(canvas, `${title} against ${across.key} and ${down.key}`, {
      settings: [across, down],
      cells: [...cells, ...missing],
      scale,
      outlined: cells.filter((_, point) => points[point] === best),
      dotted: cells.filter((_, point) => points[point].isMarked),
    }),
  );
  const legend =
    level === undefined
      ? scaleLegend(
          { ...scale, below: 'var(--paper)', ends: [least, most] },
          [label(least), label(most)],
          grey,
        )
      : scaleLegend(scale, ['lower', 'higher'], grey);
  const faintest = level === undefined ? '' : `The faintest cells are nearest ${label(level)}. `;
  return [[legend, chart], `${faintest}A cell with a dot is ${marked}.`];
}

function scatters(landscape: Landscape, factors: readonly Factor[]): [Content, Content] {
  const { title, points, best, colour, axis, level, marked } = landscape;
  const known = [...points.keys()].filter((point) => points[point].value !== null);
  const strong = known.filter((point) => points[point].isMarked);
  const others = known.filter((point) => !points[point].isMarked);
  const faint = others.filter((_, index) => goldenFraction(index) < MOST_DOTS / others.length);
  const charts = factors.map((factor) => {
    const isBanded = !isNumeric(factor);
    const placeOf = (point: number): Place => [
      isBanded ? factor.indexes[point] : Number(factor.values[factor.indexes[point]]),
      points[point].value,
    ];
    return scatterChart(halfCanvas(), title, factor, {
      height: SCATTER_HEIGHT,
      y: { grid: true, ticks: 5, nice: true, ...axis, label: shortened([axis.label], SCATTER_HEIGHT)[0] },
      marks: [
        Plot.ruleY(level === undefined ? [] : [level]),
        plainDots(faint.map(placeOf), { stroke: NEUTRAL, strokeWidth: 4, strokeOpacity: 0.45 }),
        plainDots(strong.map(placeOf), { stroke: colour, strokeWidth: 7 }),
        Plot.dot(best ? [placeOf(points.indexOf(best))] : [], { r: 7, strokeWidth: 2 }),
      ],
    });
  });
  const subset = faint.length < others.length && 'Only some of the grey dots are drawn. ';
  const caption = [subset, ruleKey(landscape), `Each dot is a scenario, and a coloured one is ${marked}.`];
  return [html`<div class="pair">${charts}</div>`, caption];
}
