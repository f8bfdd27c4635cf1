import { describeSettings, gridPosition, numberAt } from '../../experiment/design.js';
import { compact } from '../chart.js';
import { type HeatScale, heatLegend } from '../heat.js';
import { heatMap } from '../heat-map.js';
import { type Html, html } from '../html.js';
import { figure } from '../parts.js';
import { linkTo, type SweepView, settingOf } from './sweep-view.js';
import type { Topic } from './topics.js';

/** A topic against two swept keys. */
export function sweepMap(
  { data, topic, scenario, canvas }: SweepView,
  [across, down]: readonly number[],
): Html {
  const { dimensions } = data.experiment.design;
  const position = gridPosition(dimensions, scenario);
  const settings = [settingOf(data, across), settingOf(data, down)] as const;
  const [series] = topic.series;
  const cells = data.shownValues[across].flatMap((xIndex, x) =>
    data.shownValues[down].map((yIndex, y) => {
      const number = numberAt(dimensions, position.with(across, xIndex).with(down, yIndex));
      const estimate = series.estimateIn(number);
      const { value } = estimate;
      const words = `${describeSettings(settings, [settings[0].values[x], settings[1].values[y]])}\n${series.describe(estimate)}`;
      const label =
        topic.kind === 'mean' && value !== null ? compact(value, value < 1000 ? 3 : 4) : undefined;
      return { x, y, value, label, number, ...linkTo(data, number, words) };
    }),
  );
  const charted = cells.filter(({ number }) => data.details[number]);
  const isSubset = charted.length < cells.length;
  const title = topic.kind === 'rate' ? `${topic.title}, in %` : topic.title;
  const [scale, ends] = scaleOf(
    topic,
    cells.flatMap(({ value }) => value ?? []),
  );
  const chart = heatMap(canvas, title, {
    settings,
    cells,
    scale,
    outlined: cells.filter(({ number }) => number === scenario),
    dotted: isSubset && !canvas.isAhead ? charted : [],
  });
  return figure(
    title,
    [heatLegend(scale, ends), chart],
    [
      topic.rival && 'The faintest cells are the most even. ',
      cells.some(({ value }) => value === null) && 'A grey cell has no game to measure. ',
      html`<span class="needs-script">Choose a cell for its details.${isSubset && ' Those with a dot have charts and games; the others have only figures.'}</span>`,
    ],
  );
}

function scaleOf(
  { kind, series: [own], rival }: Topic,
  values: readonly number[],
): [HeatScale, [string, string]] {
  if (rival) {
    return [
      { even: 0.5, above: own.colour, below: rival.colour },
      [`all to ${rival.name}`, `all to ${own.name}`],
    ];
  }
  const shades = { above: own.colour, below: 'var(--paper)' };
  if (kind === 'rate') return [{ even: 0, ...shades }, ['0%', '100%']];
  const ends = values.length > 0 ? ([Math.min(...values), Math.max(...values)] as const) : ([0, 1] as const);
  return [{ even: ends[0], ends, ...shades }, [compact(ends[0], 4), compact(ends[1], 4)]];
}
