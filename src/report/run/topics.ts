import { estimateIn } from '../../experiment/estimates.js';
import { scenarioOf } from '../../experiment/experiment.js';
import { isExact } from '../../experiment/scenario.js';
import type { Estimate } from '../../stats/intervals.js';
import { type Kind, type Measure, UNDECIDED_RATE, usersMeasuresIn } from '../../stats/measures.js';
import { withInterval } from '../../stats/phrases.js';
import { type Basis, measureFor, type Obstacle, rateFor, standingIn } from '../../studies/run/verdict.js';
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
export interface Topic {
  /** As it stands in the page's address. */
  readonly key: string;
  readonly title: string;
  readonly kind: Kind;
  /** What the bounds of its estimates are. */
  readonly bounds: string;
  readonly series: readonly Series[];
  /** Where one side's gain is another's loss, the side that has the rest. */
  readonly rival?: Pick<Series, 'name' | 'colour'>;
  /** For a share of the decided games: why it says too little of a scenario, if it does. */
  obstacleIn?(scenario: number): Obstacle | undefined;
}

const INTERVALS = '95% intervals';

const MAP_TITLES: Record<Basis, string> = {
  win_share: 'Share of the decided games won by',
  lead_rate: 'Share of games led at the end by',
  win_rate: 'Share of games won by',
  survival_rate: 'Share of games survived by',
};

/** Against one key, every species fits in one chart. The first is the default. */
export function lineTopics(data: RunData): Topic[] {
  const { species } = data.experiment;
  const measure = rateFor(data.basis);
  const series = [
    ...species.map((_, index) => speciesSeries(data, measure, index)),
    { ...seriesOf(data, UNDECIDED_RATE), name: 'undecided', colour: NEUTRAL, dashes: '2 4' },
  ];
  return [
    { key: measure.name, title: measure.label, kind: 'rate', bounds: INTERVALS, series },
    ...gameTopics(data),
  ];
}

/** A heat map shows one figure. The first is the default. */
export function mapTopics(data: RunData): Topic[] {
  const { experiment, basis, focus } = data;
  const all = experiment.species.map((_, index) => speciesSeries(data, measureFor(basis), index));
  const obstacleIn = (number: number): Obstacle | undefined =>
    standingIn(unpack(experiment, data.totals[number]), basis, isExact(scenarioOf(experiment, number)))
      .obstacle;
  const ofSpecies = [focus, ...[...all.keys()].filter((index) => index !== focus)].map(
    (index): Topic => ({
      key: `${all[index].name}.${basis}`,
      title: `${MAP_TITLES[basis]} ${all[index].name}`,
      kind: 'rate',
      bounds: INTERVALS,
      series: [all[index]],
      rival: all.length === 2 && basis === 'win_share' ? all[1 - index] : undefined,
      obstacleIn: basis === 'win_share' ? obstacleIn : undefined,
    }),
  );
  return [...ofSpecies, topicOf(data, UNDECIDED_RATE, 'Share of games undecided'), ...gameTopics(data)];
}

function gameTopics(data: RunData): Topic[] {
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
      topicOf(data, measure, `${measure.kind === 'rate' ? 'Share of games with' : 'Mean'} ${measure.label}`),
    ),
  ];
}

function topicOf(data: RunData, measure: Measure, title: string): Topic {
  return {
    key: measure.name,
    title,
    kind: measure.kind,
    bounds: INTERVALS,
    series: [seriesOf(data, measure)],
  };
}

function speciesSeries(data: RunData, measure: Measure, index: number): Series {
  const { species } = data.experiment;
  return {
    ...seriesOf(data, measure, index),
    name: species[index].name,
    colour: colourOf(index),
    dashes: dashesOf(index, species.length),
  };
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
