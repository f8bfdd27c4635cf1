// A figure over a study's scenarios, which need not be all of a grid.
import * as Plot from '@observablehq/plot';
import type { SweptValue } from '../../experiment/spec.js';
import type { Estimate } from '../../stats/intervals.js';
import { figure } from '../components.js';
import { shortened } from '../fit-text.js';
import { type Content, html } from '../html.js';
import { NEUTRAL } from '../species-style.js';
import { forEveryWidth, halfCanvas } from './canvas.js';
import { type HeatScale, heatLegend } from './colour-scale.js';
import { heatMap } from './heat-map.js';
import { type LineChart, lineChart } from './line-chart.js';
import { draw, type Place, plainDots } from './plot.js';
import { bandsAcross, isNumeric, numberAxis, type Setting } from './setting-axis.js';

/** Of the faint ones, in each key's chart. */
const MOST_DOTS = 1000;
const SCATTER_HEIGHT = 220;

export interface Spot extends Estimate {
  readonly swept: readonly SweptValue[];
  /** Its figure, for a tooltip. */
  readonly words: string;
  readonly isMarked: boolean;
}

export interface Landscape {
  readonly title: string;
  readonly keys: readonly string[];
  readonly spots: readonly Spot[];
  /** The first of the marked spots, where they are ranked. */
  readonly best?: Spot;
  readonly colour: string;
  readonly axis: LineChart['figure'];
  /** The figure that the others are judged against, such as no change or a target. */
  readonly level?: number;
  /** What a marked spot is, such as "a finding". */
  readonly marked: string;
  /** A figure, short enough for a cell. */
  label(value: number): string;
}

/** One swept key, or several that move together, with each spot's index among its values. */
interface Factor extends Setting {
  readonly indexes: readonly number[];
}

/** A line for one key, a heat map for a grid of two, and otherwise a chart for each key. Nothing, if no key varies. */
export function landscapeFigure(landscape: Landscape): Content {
  const { title, spots } = landscape;
  const factors = factorsOf(landscape);
  if (factors.length === 0 || spots.every(({ value }) => value === null)) return false;
  const cells = factors.reduce((count, { values }) => count * values.length, 1);
  const drawn =
    factors.length === 1 ? line : factors.length === 2 && cells <= 2 * spots.length ? map : scatters;
  const [chart, caption] = drawn(landscape, factors);
  return figure(title, chart, [caption, landscape.best && ' The first of them is highlighted.']);
}

function factorsOf({ keys, spots }: Landscape): Factor[] {
  const together = new Map<string, number[]>();
  for (const axis of keys.keys()) {
    const pattern = indexed(spots.map(({ swept }) => swept[axis])).indexes.join();
    together.set(pattern, [...(together.get(pattern) ?? []), axis]);
  }
  const factors = [...together.values()].map((axes) => {
    const all = spots.map(({ swept }) =>
      axes.length > 1 ? axes.map((axis) => swept[axis]).join(' & ') : swept[axes[0]],
    );
    const order = all.every((value) => typeof value === 'number') ? all.toSorted((a, b) => a - b) : all;
    return { key: axes.map((axis) => keys[axis]).join(' & '), ...indexed(all, order) };
  });
  return factors.filter(({ values }) => values.length > 1);
}

function indexed(all: readonly SweptValue[], order = all): Omit<Factor, 'key'> {
  const values = [...new Set(order)];
  const places = new Map(values.map((value, index) => [value, index]));
  return { values, indexes: all.map((value) => places.get(value) ?? 0) };
}

function tooltipOf({ spots }: Landscape, factors: readonly Factor[], spot: number): string {
  const settings = factors.map(({ key, values, indexes }) => `${key} = ${values[indexes[spot]]}`);
  return `${settings.join(', ')}\n${spots[spot].words}`;
}

function line(landscape: Landscape, [setting]: readonly Factor[]): [Content, Content] {
  const { spots, best, colour, axis, level, marked } = landscape;
  const order = [...spots.keys()].sort((a, b) => setting.indexes[a] - setting.indexes[b]);
  const points = order.map((spot) => ({
    ...spots[spot],
    title: tooltipOf(landscape, [setting], spot),
    isHollow: !spots[spot].isMarked,
  }));
  const chart = forEveryWidth((canvas) =>
    lineChart(canvas, {
      setting: { key: setting.key, values: order.map((spot) => setting.values[setting.indexes[spot]]) },
      lines: [{ colour, points }],
      figure: axis,
      current: best && order.indexOf(spots.indexOf(best)),
      rules: level === undefined ? [] : [level],
    }),
  );
  return [
    chart,
    `${isNumeric(setting) ? 'The band is the' : 'Each line is a'} 95% interval. A solid dot is ${marked}.`,
  ];
}

function map(landscape: Landscape, factors: readonly Factor[]): [Content, Content] {
  const { title, spots, best, colour, level, marked, label } = landscape;
  const [across, down] = factors.toSorted((a, b) => b.values.length - a.values.length);
  const cells = spots.map(({ value }, spot) => ({
    x: across.indexes[spot],
    y: down.indexes[spot],
    value,
    label: value === null ? undefined : label(value),
    title: tooltipOf(landscape, factors, spot),
  }));
  const values = [...spots.flatMap(({ value }) => value ?? []), ...(level === undefined ? [] : [level])];
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const even = level ?? least;
  // Equal distances from the level get equally strong shades.
  const reach = Math.max(most - even, even - least);
  const below = colour === 'var(--species-1)' ? 'var(--species-0)' : 'var(--species-1)';
  const scale: HeatScale = { even, above: colour, below, ends: [even - reach, even + reach] };
  const chart = forEveryWidth((canvas) =>
    heatMap(canvas, `${title} against ${across.key} and ${down.key}`, {
      settings: [across, down],
      cells,
      scale,
      outlined: cells.filter((_, spot) => spots[spot] === best),
      dotted: cells.filter((_, spot) => spots[spot].isMarked),
    }),
  );
  const legend =
    level === undefined
      ? heatLegend({ ...scale, below: 'var(--paper)', ends: [least, most] }, [label(least), label(most)])
      : heatLegend(scale, ['lower', 'higher']);
  const faintest = level === undefined ? '' : `The faintest cells are nearest ${label(level)}. `;
  return [[legend, chart], `${faintest}A cell with a dot is ${marked}.`];
}

function scatters(landscape: Landscape, factors: readonly Factor[]): [Content, Content] {
  const { title, spots, best, colour, axis, level, marked } = landscape;
  const known = [...spots.keys()].filter((spot) => spots[spot].value !== null);
  const others = known.filter((spot) => !spots[spot].isMarked);
  // The golden ratio's multiples never fall in step with a grid's rows.
  const faint = others.filter((_, index) => (index * 0.618034) % 1 < MOST_DOTS / others.length);
  const charts = factors.map((factor) => {
    const canvas = halfCanvas();
    const bands = isNumeric(factor) ? undefined : bandsAcross(factor, canvas.width - 82);
    const placeOf = (spot: number): Place => [
      bands ? factor.indexes[spot] : Number(factor.values[factor.indexes[spot]]),
      spots[spot].value,
    ];
    return draw(canvas, `${title} against ${factor.key}`, {
      height: SCATTER_HEIGHT + (bands?.margin ?? 42),
      marginBottom: bands?.margin ?? 42,
      x: bands ? { ...bands.scale, type: 'point', padding: 0.5 } : numberAxis(factor, canvas.width - 82),
      y: { grid: true, ticks: 5, nice: true, ...axis, label: shortened([axis.label], SCATTER_HEIGHT)[0] },
      marks: [
        Plot.ruleY(level === undefined ? [] : [level]),
        plainDots(faint.map(placeOf), { stroke: NEUTRAL, strokeWidth: 4, strokeOpacity: 0.45 }),
        plainDots(known.filter((spot) => spots[spot].isMarked).map(placeOf), {
          stroke: colour,
          strokeWidth: 7,
        }),
        Plot.dot(best ? [placeOf(spots.indexOf(best))] : [], { r: 7, strokeWidth: 2 }),
      ],
    });
  });
  const subset = faint.length < others.length && 'Only some of the grey dots are drawn. ';
  return [
    html`<div class="pair">${charts}</div>`,
    [subset, `Each dot is a scenario, and a coloured one is ${marked}.`],
  ];
}
