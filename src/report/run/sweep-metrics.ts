import { estimateIn } from '../../experiment/estimates.js';
import { scenarioOf } from '../../experiment/experiment.js';
import { isExact } from '../../experiment/scenario.js';
import type { Estimate } from '../../stats/intervals.js';
import { leadingFigure, type Obstacle, obstacleIn } from '../../stats/leading-figure.js';
import {
  type Kind,
  type Measure,
  overAllRuns,
  UNDECIDED_RATE,
  usersMeasuresIn,
  WIN_SHARE,
} from '../../stats/measures.js';
import { headingsOf } from '../../wording/labels.js';
import { withInterval } from '../../wording/numbers.js';
import { colourOf, dashesOf, NEUTRAL } from '../species-style.js';
import { type RunData, unpack } from './data.js';

/** One figure of every scenario. */
export interface Series {
  readonly name: string;
  readonly colour: string;
  readonly dashes?: string;
  estimateIn(scenario: number): Estimate;
  describe(estimate: Estimate): string;
}

/** Something that the sweep's chart can show. */
export interface Metric {
  /** As it stands in the page's address. */
  readonly key: string;
  readonly title: string;
  readonly kind: Kind;
  /** What the bounds of its estimates are, if not 95% intervals. */
  readonly bounds?: string;
  readonly series: readonly Series[];
  /** Where one side's gain is another's loss, the side that has the rest. */
  readonly rival?: Pick<Series, 'name' | 'colour'>;
  /** For a share of the decided games: why it says too little of a scenario, if it does. */
  obstacleIn?(scenario: number): Obstacle | null;
}

/** Against one key, every species fits in one chart. The first is the default. */
export function lineMetrics(data: RunData): Metric[] {
  const { species, measures } = data.experiment;
  const measure = overAllRuns(leadingFigure(measures, data).measure);
  const series = [
    ...species.map((_, index) => speciesSeries(data, measure, index)),
    { ...seriesOf(data, UNDECIDED_RATE), name: 'undecided', colour: NEUTRAL, dashes: '2 4' },
  ];
  return [{ ...metricOf(data, measure, measure.label), series }, ...gameMetrics(data)];
}

/** A heat map shows one figure. The first is the default. */
export function mapMetrics(data: RunData): Metric[] {
  const { experiment } = data;
  const leading = leadingFigure(experiment.measures, data);
  const { measure, species: focus } = leading;
  const all = experiment.species.map((_, index) => speciesSeries(data, measure, index));
  const obstacleAt = (number: number): Obstacle | null =>
    obstacleIn(unpack(experiment, data.totals[number]), leading, isExact(scenarioOf(experiment, number)));
  const ofSpecies = [focus, ...[...all.keys()].filter((index) => index !== focus)].map(
    (index): Metric => ({
      key: `${all[index].name}.${measure.name}`,
      title: `${headingsOf(measure).chart} ${all[index].name}`,
      kind: measure.kind,
      series: [all[index]],
      rival: all.length === 2 && measure === WIN_SHARE ? all[1 - index] : undefined,
      obstacleIn: measure === WIN_SHARE ? obstacleAt : undefined,
    }),
  );
  return [...ofSpecies, metricOf(data, UNDECIDED_RATE, 'Share of games undecided'), ...gameMetrics(data)];
}

function gameMetrics(data: RunData): Metric[] {
  const length: Series = {
    name: 'median length',
    colour: colourOf(data.experiment.species.length),
    estimateIn(scenario) {
      const [low, value, high] = data.lengths[scenario];
      return { value, low, high };
    },
    describe: ({ value, low, high }) => `${value} turns (middle half ${low}–${high})`,
  };
  return [
    {
      key: 'turns_played',
      title: 'Median game length, in turns',
      kind: 'mean',
      bounds: 'the middle half of the games',
      series: [length],
    },
    ...usersMeasuresIn(data.experiment.measures).map((measure) =>
      metricOf(data, measure, `${measure.kind === 'rate' ? 'Share of games with' : 'Mean'} ${measure.label}`),
    ),
  ];
}

function metricOf(data: RunData, measure: Measure, title: string): Metric {
  return { key: measure.name, title, kind: measure.kind, series: [seriesOf(data, measure)] };
}

function speciesSeries(data: RunData, measure: Measure, index: number): Series {
  const { species } = data.experiment;
  const style = { colour: colourOf(index), dashes: dashesOf(index, species.length) };
  return { ...seriesOf(data, measure, index), name: species[index].name, ...style };
}

/** In a colour that is no species'. */
function seriesOf({ experiment, totals }: RunData, measure: Measure, species = 0): Series {
  return {
    name: measure.label,
    colour: colourOf(experiment.species.length),
    estimateIn: (number) =>
      estimateIn(scenarioOf(experiment, number), unpack(experiment, totals[number]), { measure, species }),
    describe: (estimate) => withInterval(measure.kind, estimate),
  };
}
