import * as Plot from '@observablehq/plot';
import { counted } from '../../input/words.js';
import type { Measure } from '../../stats/measures.js';
import type { Bar } from '../../stats/value-histogram.js';
import { percent } from '../../wording/numbers.js';
import { type Canvas, compact, draw, RATE_AXIS, wholeOnly, wholePercent } from '../charts/plot.js';
import { figure } from '../components.js';
import type { Content } from '../html.js';
import { NEUTRAL } from '../species-style.js';
import type { MeasureBars } from './chart-data.js';

/** How one of the user's measures is spread over a scenario's games. There is none if it is never known. */
export function measureChart(measure: Measure, spread: MeasureBars | undefined, canvas: Canvas): Content {
  if (!spread) return false;
  const runs = spread.bars.reduce((sum, [, , count]) => sum + count, 0);
  const options = measure.kind === 'rate' ? ofCondition(spread, runs) : ofValues(measure, spread, runs);
  const chart = draw(canvas, `Distribution of ${measure.name}`, { height: 220, ...options });
  return figure(`Spread of “${measure.name}”`, chart, `At the end of ${counted(runs, 'game')}.`);
}

function ofCondition({ bars }: MeasureBars, runs: number): Plot.PlotOptions {
  const domain = ['does not hold', 'holds'];
  const shares = domain.map((x, value) => ({
    x,
    y: (bars.find(([from]) => from === value)?.[2] ?? 0) / runs,
  }));
  return {
    x: { label: null, domain, padding: 0.5 },
    y: { ...RATE_AXIS, label: 'Games' },
    marks: [
      Plot.barY(shares, { x: 'x', y: 'y', title: ({ y }) => percent(y), fill: NEUTRAL }),
      Plot.ruleY([0]),
    ],
  };
}

function ofValues({ name }: Measure, { bars, isWhole }: MeasureBars, runs: number): Plot.PlotOptions {
  // A bar of whole values stands over them, and not to their right.
  const shift = isWhole ? 0.5 : 0;
  const [[least, second]] = bars;
  const most = bars[bars.length - 1][1];
  const margin = bars.length > 1 ? 0 : Math.max(3 * (second - least), isWhole ? 0 : Math.abs(least) / 10);
  const rangeOf = ([from, to]: Bar): string =>
    [...new Set([from, isWhole ? to - 1 : to].map((end) => compact(end)))].join(' to ');
  return {
    x: {
      label: name,
      domain: [least - shift - margin, most - shift + margin],
      ticks: 5,
      tickFormat: (value: number) => (isWhole && !wholeOnly(value) ? '' : compact(value)),
    },
    y: { label: 'Games', grid: true, ticks: 5, nice: true, tickFormat: wholePercent },
    marks: [
      Plot.rectY(bars, {
        x1: ([from]: Bar) => from - shift,
        x2: ([, to]: Bar) => to - shift,
        y: ([, , count]: Bar) => count / runs,
        title: (bar: Bar) => `${rangeOf(bar)}: ${percent(bar[2] / runs)}`,
        fill: NEUTRAL,
        // A bar of one value, or of one game in thousands, must still show.
        stroke: NEUTRAL,
        inset: bars.length > 1 ? 0 : -2,
      }),
      Plot.ruleY([0]),
    ],
  };
}
