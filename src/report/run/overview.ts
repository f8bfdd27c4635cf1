import * as Plot from '@observablehq/plot';
import { describeSettings, gridPosition, numberAt } from '../../experiment/design.js';
import { scenarioOf } from '../../experiment/experiment.js';
import { isExact } from '../../experiment/scenario.js';
import type { Estimate } from '../../stats/intervals.js';
import { type Measure, UNDECIDED_RATE } from '../../stats/measures.js';
import { withInterval } from '../../stats/phrases.js';
import { estimateOf } from '../../stats/summary.js';
import { bandedLine, type Canvas, draw, marginFor, RATE_AXIS, valueLabels, wholeOnly } from '../chart.js';
import { type HeatCell, heatLegend, heatMarks } from '../heat.js';
import { type Html, html } from '../html.js';
import { colourOf, lineKey, lineLegend, NEUTRAL } from '../looks.js';
import { figure } from '../parts.js';
import { measureFor, type RunData, rateFor, unpack } from './data.js';

const MOST_DOTTED_POINTS = 60;

/** The one or two keys with most values. The reader chooses a value for each of the others. */
export function drawnAxes({ shownValues }: RunData): number[] {
  const byLength = [...shownValues.keys()].sort((a, b) => shownValues[b].length - shownValues[a].length);
  return byLength.slice(0, shownValues[byLength[1]]?.length > 1 ? 2 : 1);
}

export function overview(data: RunData, current: number, canvas: Canvas): Html {
  const axes = drawnAxes(data);
  return axes.length === 1 ? rateChart(data, axes[0], current, canvas) : heatMap(data, axes, current, canvas);
}

function rateChart(data: RunData, axis: number, current: number, canvas: Canvas): Html {
  const { design, species } = data.experiment;
  const sweep = design.dimensions;
  const { key, values } = sweep[axis];
  const position = gridPosition(sweep, current);
  const isNumeric = typeof values[0] === 'number';
  const xOf = (index: number): number => (isNumeric ? Number(values[index]) : index);
  const measure = rateFor(data.basis);
  const label = measure.label;
  const pointsOf = (
    index: number,
    of: Measure,
    name: string,
  ): (Estimate & { x: number; title: string; href: string })[] =>
    data.shownValues[axis].map((value) => {
      const number = numberAt(sweep, position.with(axis, value));
      const estimate = rateIn(data, number, index, of);
      return {
        ...estimate,
        x: xOf(value),
        title: `${key} = ${values[value]}\n${name}: ${withInterval('rate', estimate)}`,
        href: `#scenario-${number}`,
      };
    });

  const marks = species.map(({ name }, index) => {
    const points = pointsOf(index, measure, name);
    const fill = colourOf(index);
    const fillOpacity = points.length > MOST_DOTTED_POINTS ? 0 : 1;
    return [
      isNumeric
        ? bandedLine(points, index, species.length)
        : Plot.ruleX(points, { x: 'x', y1: 'low', y2: 'high', stroke: fill, strokeWidth: 2 }),
      Plot.dot(points, { x: 'x', y: 'value', r: 4.5, fill, fillOpacity, title: 'title', href: 'href' }),
    ];
  });
  const undecided = pointsOf(0, UNDECIDED_RATE, 'undecided');
  const names = valueLabels(values, (canvas.width - 82) / data.shownValues[axis].length);
  const chart = draw(canvas, `${label} against ${key}`, {
    height: 320,
    x: {
      label: key,
      inset: 12,
      ...(isNumeric
        ? { tickFormat: wholeOnly }
        : { type: 'point', tickFormat: (index: number) => names[index] }),
    },
    y: { ...RATE_AXIS, label },
    marks: [
      Plot.ruleX([xOf(position[axis])], { stroke: 'var(--rule)', strokeWidth: 14, strokeOpacity: 0.6 }),
      Plot.lineY(undecided, { x: 'x', y: 'value', stroke: NEUTRAL, strokeDasharray: '2 4' }),
      marks,
    ],
  });
  const legend = lineLegend(
    species.map(({ name }) => name),
    lineKey(NEUTRAL, '2 4', 'undecided'),
  );
  return figure(
    `${label} by ${key}`,
    [legend, chart],
    `${isExact(scenarioOf(data.experiment, current)) ? '' : 'Bands are 95% intervals, and may be thinner than the line. '}Choose a point for its details.`,
  );
}

function heatMap(data: RunData, [across, down]: readonly number[], current: number, canvas: Canvas): Html {
  const { experiment, shownValues, basis, focus } = data;
  const { design, species } = experiment;
  const sweep = design.dimensions;
  const position = gridPosition(sweep, current);
  const cells = shownValues[across].flatMap((x) =>
    shownValues[down].map((y): HeatCell => {
      const number = numberAt(sweep, position.with(across, x).with(down, y));
      const estimate = rateIn(data, number, focus, measureFor(basis));
      const title = `${describeSettings(experiment.sweep, scenarioOf(experiment, number).swept)}\n${withInterval('rate', estimate)}`;
      return { x, y, value: estimate.value, title, href: `#scenario-${number}` };
    }),
  );
  const isDuel = species.length === 2 && basis === 'win_share';
  const scale = {
    even: isDuel ? 0.5 : 0,
    above: colourOf(focus),
    below: isDuel ? colourOf(1 - focus) : 'transparent',
  };
  const labels = sweep.map(({ values }) => valueLabels(values, 96));
  const labelOf = (axis: number, index: number): string => labels[axis][index];
  const marginLeft = 24 + marginFor(shownValues[down].map((index) => labelOf(down, index)));
  const cellWidth = (canvas.width - marginLeft - 20) / shownValues[across].length;
  const cellHeight = Math.min(40, 520 / shownValues[down].length);
  const axisOf = (axis: number, room: number): Plot.ScaleOptions => ({
    type: 'band',
    padding: 0.04,
    label: sweep[axis].key,
    domain: shownValues[axis],
    ticks: shownValues[axis].filter((_, index) => index % Math.ceil(1 / room) === 0),
    tickFormat: (index: number) => labelOf(axis, index),
  });
  const title = `${basis === 'win_share' ? 'Share of the decided games won by' : 'Share of games led at the end by'} ${species[focus].name}, in %`;
  const chart = draw(canvas, title, {
    marginLeft,
    height: Math.max(56 + cellHeight * shownValues[down].length, 200),
    x: axisOf(
      across,
      cellWidth / (marginFor(shownValues[across].map((index) => labelOf(across, index))) - 6),
    ),
    y: { ...axisOf(down, cellHeight / 14), reverse: true },
    opacity: { type: 'identity' },
    marks: [
      heatMarks(cells, scale, Math.min(cellWidth, 2 * cellHeight)),
      Plot.cell([position], {
        x: (at) => at[across],
        y: (at) => at[down],
        stroke: 'currentColor',
        strokeWidth: 2,
      }),
    ],
  });
  const legend = heatLegend(
    scale,
    isDuel ? [`all to ${species[1 - focus].name}`, `all to ${species[focus].name}`] : ['0%', '100%'],
  );
  return figure(
    title,
    [legend, chart],
    html`${isDuel && 'The faintest cells are the most even. '}Choose a cell for its details.`,
  );
}

function rateIn(
  { experiment, totals }: RunData,
  number: number,
  species: number,
  measure: Measure,
): Estimate {
  return estimateOf(
    unpack(experiment, totals[number]),
    { measure, species },
    isExact(scenarioOf(experiment, number)),
  );
}
