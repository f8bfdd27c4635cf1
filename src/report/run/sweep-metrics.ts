import { estimateIn } from '../../experiment/estimates.js';
import { scenarioOf } from '../../experiment/experiment.js';
import { figureKey } from '../../experiment/figure-names.js';
import { isExact } from '../../experiment/scenario.js';
import { capitalised } from '../../input/words.js';
import type { Estimate } from '../../stats/intervals.js';
import { type Obstacle, obstacleIn } from '../../stats/leading-figure.js';
import {
  FINAL_MEAN,
  type Figure,
  type Kind,
  type Measure,
  overAllRuns,
  UNDECIDED_RATE,
  usersMeasuresIn,
  WIN_RATE,
  WIN_SHARE,
} from '../../stats/measures.js';
import { headingsOf, subjectOf } from '../../wording/labels.js';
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
  const { species } = data.experiment;
  const measure = overAllRuns(speciesMeasure(data));
  const undecided = { ...seriesOf(data, UNDECIDED_RATE), name: 'undecided', colour: NEUTRAL, dashes: '2 4' };
  const series = [
    ...species.map((_, index) => speciesSeries(data, measure, index)),
    ...(data.hasWins && measure.kind === 'rate' ? [undecided] : []),
  ];
  const ofSpecies = species.length > 0 ? [{ ...metricOf(data, measure, measure.label), series }] : [];
  return headlineFirst(data, [...ofSpecies, ...gameMetrics(data)]);
}

/** A heat map shows one figure. The first is the default. */
export function mapMetrics(data: RunData): Metric[] {
  const { experiment, leading, hasWins } = data;
  const measure = speciesMeasure(data);
  const all = experiment.species.map((_, index) => speciesSeries(data, measure, index));
  const obstacleAt = (number: number): Obstacle | null =>
    obstacleIn(
      unpack(experiment, data.totals[number]),
      { measure, species: leading.species, isHeadline: false },
      isExact(scenarioOf(experiment, number)),
    );
  const ofSpecies = [...all.keys()]
    .sort((a, b) => Number(b === leading.species) - Number(a === leading.species))
    .map(
      (index): Metric => ({
        key: `${all[index].name}.${measure.name}`,
        title: `${headingsOf(measure).chart} ${all[index].name}`,
        kind: measure.kind,
        series: [all[index]],
        rival: all.length === 2 && measure === WIN_SHARE ? all[1 - index] : undefined,
        obstacleIn: measure === WIN_SHARE ? obstacleAt : undefined,
      }),
    );
  const undecided = hasWins ? [metricOf(data, UNDECIDED_RATE, 'Share of games undecided')] : [];
  return headlineFirst(data, [...ofSpecies, ...undecided, ...gameMetrics(data)]);
}

/** What is drawn for each species: the leading measure or, where that is of the whole game, their wins or their numbers. */
function speciesMeasure(data: RunData): Measure {
  const { measure } = data.leading;
  if (measure.scope === 'species') return measure;
  return data.hasWins ? WIN_RATE : FINAL_MEAN;
}

function headlineFirst(data: RunData, metrics: readonly Metric[]): Metric[] {
  const { experiment, leading } = data;
  if (!leading.isHeadline) return [...metrics];
  const { measure, species } = leading;
  const key = figureKey(experiment, leading);
  const first = metrics.find((metric) => metric.key === key) ?? {
    key,
    title: titleOf(data, leading),
    kind: measure.kind,
    series: [measure.scope === 'species' ? speciesSeries(data, measure, species) : seriesOf(data, measure)],
  };
  return [first, ...metrics.filter((metric) => metric !== first)];
}

function titleOf({ experiment }: RunData, figure: Figure): string {
  return capitalised(subjectOf(experiment, figure).replace(/^the /, ''));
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
      metricOf(data, measure, titleOf(data, { measure, species: 0 })),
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
