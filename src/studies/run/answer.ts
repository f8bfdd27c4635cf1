import { appliedTo, withHeadlineSums } from '../../experiment/expectations.js';
import { type Experiment, scenarioOf } from '../../experiment/experiment.js';
import { keyOf, nameOfFigure } from '../../experiment/figure-names.js';
import { headlineFigure, withHeadlineMeasure } from '../../experiment/headline.js';
import type { Expectation, FigureKey, FigureName } from '../../experiment/spec.js';
import { type Histogram, quantileOf } from '../../stats/distributions.js';
import { type Leading, leadingFigure } from '../../stats/leading-figure.js';
import {
  FINAL_MEAN,
  type Figure,
  figuresOf,
  overAllRuns,
  PEAK_MEAN,
  TURNS_MEAN,
  UNDECIDED_RATE,
  usersMeasuresIn,
} from '../../stats/measures.js';
import { countOf, meanOf, type Totals } from '../../stats/totals.js';
import { mapTotals, type TotalsList, TotalsTable } from '../../stats/totals-table.js';
import type { Effect, EffectFinding, Effects } from '../../store/effects-files.js';
import type { Results, ScenarioResult } from '../../store/results.js';
import type { ScenarioRecord } from '../../store/scenario-record.js';
import { type Balance, balanceIn } from './balance.js';
import { checkExpectation, type ExpectationCheck, type Gate } from './expect.js';
import { awaitedLevels, type ImpreciseRate, impreciseRatesIn } from './precision.js';

/** As many as the terminal's table has room for. */
export const FIRST_SCENARIOS = 30;

/** All that `run` found, as plain data. The terminal, `--json` and the page only put it into words and charts. */
export interface RunAnswer {
  readonly balance: Balance;
  /** The scenario that the page opens on. */
  readonly featured: number;
  /** Whether wins are worth showing. */
  readonly hasWins: boolean;
  readonly hasCreatures: boolean;
  readonly firstScenarios: readonly ScenarioFigures[];
  /** Over all the scenarios. */
  readonly ranges: {
    /** The leading measure over all runs: for both of two species, or else for the one in focus. */
    readonly leading: readonly FigureRange[];
    readonly undecided: Range;
    readonly medianLength: Range;
  };
  /** The leading figure, the user's measures, the game's length and the final population. */
  readonly mainFigures: readonly MainFigure[];
  readonly effects: Effects;
  readonly loops: readonly Looping[];
  readonly imprecise: readonly ImpreciseRate[];
  /** The `@LEVEL`s that `precision` waited for. */
  readonly awaitedLevels: readonly string[];
  readonly expectations: Gate;
}

export interface ScenarioFigures {
  readonly scenario: number;
  readonly totals: Totals;
  readonly lengths: Histogram;
}

/** The least and the most. It is empty if the figure is unknown in every scenario. */
export type Range = readonly number[];

export interface FigureRange extends FigureName {
  readonly range: Range;
}

export interface MainFigure extends FigureName {
  /** The largest total first. */
  readonly effects: readonly Effect[];
  /** There is none if its indices are unknown. */
  readonly finding?: EffectFinding;
  /** Only for a sample, which is drawn as a dot for each scenario: its value in each. */
  readonly values?: readonly (number | null)[];
}

/** A scenario in which some undecided runs were found to repeat themselves. */
export interface Looping {
  readonly scenario: number;
  readonly undecided: number;
  readonly looping: number;
}

interface Extras {
  readonly expect?: readonly Expectation[];
  readonly effects?: Effects;
  /** The figure to lead with, instead of the default. */
  readonly leading?: Figure;
}

export function runAnswerOf(results: Results): Promise<RunAnswer> {
  const asked = results.withHeadline();
  const { experiment, manifest } = asked;
  return answerFrom(experiment, asked.scenarios(), {
    expect: manifest.expect,
    effects: results.effects(),
    leading: headlineFigure(experiment, manifest.headline),
  });
}

/** From records that are in no finished folder yet. It goes with the experiment that `withHeadlineMeasure` gives. */
export function answerOfRecords(
  played: Experiment,
  headline: FigureKey | undefined,
  records: AsyncIterable<ScenarioRecord> | Iterable<ScenarioRecord>,
): Promise<RunAnswer> {
  const experiment = withHeadlineMeasure(played, headline);
  async function* scenarios(): AsyncGenerator<ScenarioResult> {
    for await (const record of records) {
      const scenario = scenarioOf(experiment, record.scenario);
      yield { scenario, record: withHeadlineSums(scenario, record, headline) };
    }
  }
  return answerFrom(experiment, scenarios(), { leading: headlineFigure(experiment, headline) });
}

/** It reads the scenarios once, and keeps only a few numbers of each. */
export async function answerFrom(
  experiment: Experiment,
  scenarios: AsyncIterable<ScenarioResult>,
  { expect = [], effects = { effects: [], effect_findings: [] }, leading }: Extras = {},
): Promise<RunAnswer> {
  const { measures, species, design, precision } = experiment;
  const awaited = awaitedLevels(experiment, expect);
  const table = new TotalsTable(measures, species.length, design.count, leading?.measure);
  const firstScenarios: ScenarioFigures[] = [];
  const medianLengths: number[] = [];
  const loops: Looping[] = [];
  const imprecise: ImpreciseRate[] = [];
  const unmet: ExpectationCheck[] = [];
  let [checks, hasCreatures] = [0, false];
  for await (const result of scenarios) {
    const { number: scenario } = result.scenario;
    const { totals, distributions, loops: looping } = result.record;
    table.push(totals);
    hasCreatures ||= totals.sums[PEAK_MEAN.name]?.some(({ sum }) => sum !== 0);
    medianLengths.push(quantileOf(distributions.lengths, 0.5));
    if (scenario <= FIRST_SCENARIOS)
      firstScenarios.push({ scenario, totals, lengths: distributions.lengths });
    if (looping) loops.push({ scenario, undecided: countOf(totals, UNDECIDED_RATE), looping });
    imprecise.push(...impreciseRatesIn(result, precision, awaited));
    for (const check of appliedTo(result.scenario, result.record, expect).map(checkExpectation)) {
      if (check.verdict !== 'holds') unmet.push(check);
      checks++;
    }
  }
  const balance = balanceIn(experiment, table, leading);
  const figure = leadingFigure(measures, balance);
  const undecided = rangeOf(valuesIn(table, { measure: UNDECIDED_RATE, species: 0 }));
  return {
    balance,
    featured: balance.mostEven?.scenario ?? mostTelling(table, balance, figure),
    hasWins: hasWins(experiment, figure, undecided),
    hasCreatures,
    firstScenarios,
    ranges: {
      leading: leadingRanges(experiment, table, figure),
      undecided,
      medianLength: rangeOf(medianLengths),
    },
    mainFigures: mainFiguresOf(experiment, table, figure, effects),
    effects,
    loops,
    imprecise,
    awaitedLevels: awaited,
    expectations: { holds: unmet.length === 0, checks, unmet },
  };
}

/** Of the scenarios that can be judged: where a headline's rate is nearest a half or its mean is highest, or else the first. */
function mostTelling(table: TotalsList, { verdicts }: Balance, leading: Leading): number {
  const isAnyJudged = verdicts.some(({ obstacle }) => !obstacle);
  const interest = valuesIn(table, leading).map((value, index) => {
    if (value === null || (isAnyJudged && verdicts[index].obstacle)) return -Infinity;
    if (!leading.isHeadline) return isAnyJudged ? 0 : -Infinity;
    return leading.measure.kind === 'rate' ? -Math.abs(value - 0.5) : value;
  });
  return interest.indexOf(interest.reduce((most, each) => Math.max(most, each))) + 1;
}

/** Wins that never happen are no news beside a headline about something else, or for a species that is alone. */
function hasWins(experiment: Experiment, { measure, isHeadline }: Leading, [leastUndecided]: Range): boolean {
  const isAskedAbout = !isHeadline || measure.isExclusive === true || measure === UNDECIDED_RATE;
  return leastUndecided < 1 || (isAskedAbout && (experiment.game.canBeWon ?? experiment.species.length > 1));
}

function leadingRanges(experiment: Experiment, table: TotalsList, leading: Figure): FigureRange[] {
  const all = figuresOf(overAllRuns(leading.measure), experiment.species.length);
  return (all.length > 2 ? [all[leading.species]] : all).map((figure) => ({
    ...nameOfFigure(experiment, figure),
    range: rangeOf(valuesIn(table, figure)),
  }));
}

function mainFiguresOf(
  experiment: Experiment,
  table: TotalsList,
  leading: Figure,
  found: Effects,
): MainFigure[] {
  const findingOf = (name: FigureName): EffectFinding | undefined =>
    found.effect_findings.find(({ measure }) => measure === keyOf(name));
  // One scenario without a decided game leaves the share of wins unknown, but not the win rate.
  const first = findingOf(nameOfFigure(experiment, leading)) ? leading.measure : overAllRuns(leading.measure);
  const measures = new Set([first, ...usersMeasuresIn(experiment.measures), TURNS_MEAN, FINAL_MEAN]);
  return [...measures]
    .filter(({ scope }) => scope === 'game' || experiment.species.length > 0)
    .map((measure) => {
      const figure = { measure, species: leading.species };
      const name = nameOfFigure(experiment, figure);
      return {
        ...name,
        effects: found.effects
          .filter((effect) => effect.measure === keyOf(name))
          .sort((a, b) => (b.total.value ?? 0) - (a.total.value ?? 0)),
        finding: findingOf(name),
        values: experiment.design.blocks && valuesIn(table, figure),
      };
    });
}

function valuesIn(table: TotalsList, { measure, species }: Figure): (number | null)[] {
  return mapTotals(table, (totals) => meanOf(totals, measure, species));
}

function rangeOf(values: readonly (number | null)[]): Range {
  const sorted = Float64Array.from(values.filter((value) => value !== null)).sort();
  return sorted.length > 0 ? [sorted[0], sorted[sorted.length - 1]] : [];
}
