import { describeSettings, gridPosition, numberAt } from '../../experiment/design.js';
import { grouped } from '../../input/words.js';
import { LEAST_GAMES_TO_JUDGE } from '../../studies/run/verdict.js';
import { type HeatScale, heatLegend, roundedPercent } from '../charts/colour-scale.js';
import { heatMap } from '../charts/heat-map.js';
import { compact } from '../charts/plot.js';
import { figure } from '../components.js';
import { type Html, html } from '../html.js';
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
      const label = value === null ? undefined : labelOf(topic, value);
      const obstacle = topic.obstacleIn?.(number);
      // Half of a few decided games would look like an even game.
      const shaded = obstacle === 'mostly undecided' ? null : value;
      return { x, y, value: shaded, label, obstacle, number, ...linkTo(data, number, words) };
    }),
  );
  const charted = cells.filter(({ number }) => data.details[number]);
  const scarce = cells.filter(({ obstacle }) => obstacle === 'too few games').length;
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
      topic.rival && 'The fainter the colour, the more even the split. ',
      cells.some(({ value }) => value === null) &&
        (topic.obstacleIn
          ? 'A grey cell cannot be judged, since most of its games are undecided. '
          : 'A grey cell has no game to measure. '),
      scarce > 0 &&
        `In ${scarce < cells.length ? grouped(scarce) : 'all'} of the cells, fewer than ${LEAST_GAMES_TO_JUDGE} games are decided: too few to judge. `,
      html`<span class="needs-script">Choose a cell for its details.${isSubset && ' Those with a dot have charts and games; the others have only figures.'}</span>`,
    ],
  );
}

function labelOf({ kind }: Topic, value: number): string {
  return kind === 'rate' ? roundedPercent(value) : compact(value, value < 1000 ? 3 : 4);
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
