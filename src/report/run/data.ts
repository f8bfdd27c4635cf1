import { type Experiment, experimentFrom, scenarioOf } from '../../experiment/experiment.js';
import { withHeadlineMeasure } from '../../experiment/headline.js';
import type { NotableGame } from '../../experiment/notable-games.js';
import type { Scenario } from '../../experiment/scenario.js';
import type { ExperimentSpec, FigureKey } from '../../experiment/spec.js';
import type { Quartiles } from '../../stats/distributions.js';
import type { Leading } from '../../stats/leading-figure.js';
import { estimatedIn, figuresOf, type Measure } from '../../stats/measures.js';
import type { Sums } from '../../stats/sums.js';
import type { Totals } from '../../stats/totals.js';
import { framesOf, type StoredFrames } from '../../store/frames/packing.js';
import { replayCommand } from '../../wording/replay-command.js';
import { settingsOf } from '../../wording/run/phrases.js';
import type { Watchable } from '../watch/embedded-games.js';
import type { ChartData } from './chart-data.js';
import type { ChoiceChart } from './choice-charts.js';

/** Totals without their keys, which would be most of the page. */
export type PackedTotals = readonly (number | string | null)[];

export interface Details extends ChartData {
  readonly games: readonly NotableGame[];
  readonly choices: readonly ChoiceChart[];
  /** The first of the loaded boards. */
  readonly levels: readonly PackedTotals[];
}

/** All that a run's page is drawn from. The page carries it, so that its script can draw the other scenarios. */
export interface RunData {
  /** Of its loaded boards, only those that the page can play are kept. */
  readonly experiment: Experiment;
  readonly leading: Leading;
  /** For each swept key, the indexes of the values that the page has, with numbers in rising order. */
  readonly shownValues: readonly (readonly number[])[];
  /** These three are by scenario number. */
  readonly totals: Readonly<Record<number, PackedTotals>>;
  readonly lengths: Readonly<Record<number, Quartiles>>;
  readonly details: Readonly<Record<number, Details>>;
  readonly storedFrames: readonly StoredFrames[];
  /** The scenario that the page opens on. */
  readonly featured: number;
  readonly hasWins: boolean;
  readonly headline?: FigureKey;
}

/** The same as JSON. */
export interface EmbeddedData extends Omit<RunData, 'experiment' | 'leading'> {
  readonly experiment: ExperimentSpec;
  /** With its measure by name. */
  readonly leading: Omit<Leading, 'measure'> & { readonly measure: string };
}

export function fromEmbedded(embedded: EmbeddedData): RunData {
  const experiment = withHeadlineMeasure(experimentFrom(embedded.experiment), embedded.headline);
  const measure = experiment.measures.find(({ name }) => name === embedded.leading.measure) as Measure;
  return { ...embedded, experiment, leading: { ...embedded.leading, measure } };
}

type Measured = Pick<Experiment, 'measures' | 'species'>;

const SPREAD_FIELDS = ['squares', 'cubes', 'min', 'max'] as const;

export function pack({ measures }: Measured, { runs, sums }: Totals): PackedTotals {
  const fieldsOf = ({ kind, name }: Measure): PackedTotals =>
    sums[name].flatMap(({ size, sum, spread }) => [
      runs - size,
      sum,
      ...(kind === 'mean' ? SPREAD_FIELDS.map((field) => spread?.[field] ?? null) : []),
    ]);
  return [runs, ...estimatedIn(measures).flatMap(fieldsOf)];
}

export function unpack({ measures, species }: Measured, packed: PackedTotals): Totals {
  const fields = packed.values();
  const next = (): number => fields.next().value as number;
  const runs = next();
  const sumsOf = ({ kind }: Measure): Sums => {
    const sums = { size: runs - next(), sum: next() };
    if (kind === 'rate') return sums;
    const spread = Object.fromEntries(SPREAD_FIELDS.map((field) => [field, next() ?? undefined]));
    return spread.squares === undefined ? sums : ({ spread, ...sums } as unknown as Sums);
  };
  const entries = estimatedIn(measures).map((measure) => [
    measure.name,
    figuresOf(measure, species.length).map(() => sumsOf(measure)),
  ]);
  return { runs, sums: Object.fromEntries(entries) };
}

export function scenarioTitle(experiment: Experiment, { number }: Scenario): string {
  return `Scenario ${number}: ${settingsOf(experiment, number)}`;
}

/** The notable games, which are `listed`, and then the first run of each level. */
export function gamesOf(data: RunData, number: number): { games: Watchable[]; listed: number } {
  const { experiment, storedFrames } = data;
  const details = data.details[number];
  if (!details) return { games: [], listed: 0 };
  const scenario = scenarioOf(experiment, number);
  const longest = details.turns[details.turns.length - 1];
  const levels = details.levels.map((_, index) => ({
    run: index + 1,
    level: index + 1,
    turns: longest,
    title: '',
  }));
  const games = [...details.games, ...levels].map((game) => ({
    ...game,
    title: [game.title, scenario.boards.shapeOf(game.run).name].filter(Boolean).join(': '),
    context: experiment.design.count > 1 ? scenarioTitle(experiment, scenario) : undefined,
    scenario,
    command: replayCommand('.', experiment, number, game.run),
    stored: framesOf(storedFrames, number, game.run),
  }));
  return { games, listed: details.games.length };
}
