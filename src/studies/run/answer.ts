import { appliedTo, withHeadlineSums } from '../../experiment/expectations.js';
import { type Experiment, scenarioOf } from '../../experiment/experiment.js';
import { keyOf, nameOfFigure } from '../../experiment/figure-names.js';
import { headlineFigure, withHeadlineMeasure } from '../../experiment/headline.js';
import { isExact } from '../../experiment/scenario.js';
import type { Expectation, FigureKey, FigureName } from '../../experiment/spec.js';
import { type Histogram, quantileOf } from '../../stats/distributions.js';
import { isContest, type Leading, leadingFigure } from '../../stats/leading-figure.js';
import {
  FINAL_MEAN,
  type Figure,
  overAllRuns,
  PEAK_MEAN,
  TURNS_MEAN,
  UNDECIDED_RATE,
  usersMeasuresIn,
  WIN_RATE,
} from '../../stats/measures.js';
import { levelWinners } from '../../stats/species-lead.js';
import { countOf, meanOf, type Totals } from '../../stats/totals.js';
import { mapTotals, type TotalsList, TotalsTable } from '../../stats/totals-table.js';
import type { Effect, EffectFinding, Effects } from '../../store/effects-files.js';
import type { Results, ScenarioResult } from '../../store/results.js';
import type { ScenarioRecord } from '../../store/scenario-record.js';
import { distinctPlayers, playersOf, type SidePlayer } from '../players.js';
import { type Balance, balanceIn } from './balance.js';
import { checkExpectation, type ExpectationCheck, type Gate } from './expect.js';
import { type Ladder, LadderBuilder } from './ladder.js';
import { awaitedLevels, type ImpreciseRate, impreciseRatesIn } from './precision.js';
import { StandoutFinder, type Standouts } from './standouts.js';
import { tellingScenarios } from './telling.js';
import { type Trend, trendOf } from './trend.js';

/** As many as an answer keeps whole. */
export const FIRST_SCENARIOS = 30;

/** All that `run` found, as plain data. The terminal, `--json` and the page only put it into words and charts. */
export interface RunAnswer {
  readonly balance: Balance;
  /** The scenario that the page opens on. */
  readonly featured: number;
  /** Its sizes and sums. Only a headline's have their spread. */
  readonly featuredTotals: Totals;
  /** A few that say most of a large sweep, in order. */
  readonly telling: readonly number[];
  /** Of the only setting, or of the one that matters most. */
  readonly trend: Trend | null;
  readonly ladder: Ladder | null;
  readonly players: readonly SidePlayer[];
  /** The sides that were given a player, and never had a choice. */
  readonly unasked: readonly string[];
  readonly standouts: Standouts;
  /** Whether the featured scenario has levels that clearly go to different sides. */
  readonly hasSplitLevels: boolean;
  /** Of those that may be as even as the most even, the one with the least share of undecided games. */
  readonly mostDecidedRival: { readonly scenario: number; readonly undecided: number } | null;
  /** Whether wins are worth showing. */
  readonly hasWins: boolean;
  readonly hasCreatures: boolean;
  readonly firstScenarios: readonly ScenarioFigures[];
  /** Over all the scenarios. */
  readonly ranges: {
    readonly undecided: Range;
    readonly medianLength: Range;
  };
  /** The leading figure, the user's measures, the game's length and the final population. */
  readonly mainFigures: readonly MainFigure[];
  readonly effects: Effects;
  /** Over all the scenarios. They are cut off if every one reached the last turn. */
  readonly undecided: { readonly games: number; readonly areCutOff: boolean };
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
  /** Of each loaded board, in an experiment of one scenario. */
  readonly levels: readonly Totals[];
}

/** The least and the most. It is empty if the figure is unknown in every scenario. */
export type Range = readonly number[];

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
  const [ladder, standouts] = [LadderBuilder.for(experiment), new StandoutFinder()];
  const [givenPlayers, splitLevels] = [new Set<string>(), new Set<number>()];
  const undecided = { games: 0, areCutOff: true };
  let players: SidePlayer[] = [];
  let [checks, hasCreatures] = [0, false];
  for await (const result of scenarios) {
    const { number: scenario } = result.scenario;
    const { totals, distributions, loops: looping } = result.record;
    table.push(totals);
    ladder?.add(result);
    standouts.add(result);
    players = distinctPlayers([...players, ...playersOf(result.scenario, result.record)]);
    for (const { name, player, code } of experiment.game.code ? result.scenario.species : [])
      if (player ?? code) givenPlayers.add(name);
    if (areLevelsSplit(result)) splitLevels.add(scenario);
    hasCreatures ||= totals.sums[PEAK_MEAN.name]?.some(({ sum }) => sum !== 0);
    medianLengths.push(quantileOf(distributions.lengths, 0.5));
    if (scenario <= FIRST_SCENARIOS) firstScenarios.push(figuresIn(result, design.count === 1));
    undecided.games += countOf(totals, UNDECIDED_RATE);
    undecided.areCutOff &&= areUndecidedCutOff(result);
    if (looping) loops.push({ scenario, undecided: countOf(totals, UNDECIDED_RATE), looping });
    imprecise.push(...impreciseRatesIn(result, precision, awaited));
    for (const check of appliedTo(result.scenario, result.record, expect).map(checkExpectation)) {
      if (check.verdict !== 'holds') unmet.push(check);
      checks++;
    }
  }
  const balance = balanceIn(experiment, table, leading);
  const figure = leadingFigure(measures, balance);
  const undecidedShares = valuesIn(table, { measure: UNDECIDED_RATE, species: 0 });
  const undecidedRange = rangeOf(undecidedShares);
  const rivals = (balance.mostEven?.rivals ?? []).map((scenario) => ({
    scenario,
    undecided: Number(undecidedShares[scenario - 1]),
  }));
  const mainFigures = mainFiguresOf(experiment, table, figure, effects);
  const telling = tellingScenarios(table, balance, figure);
  const [featured] = telling;
  return {
    balance,
    featured,
    featuredTotals: table.at(featured - 1),
    telling: telling.sort((a, b) => a - b),
    trend: mainTrend(experiment, table, balance, mainFigures[0]),
    ladder: ladder?.finish(table, figure, effects.effects) ?? null,
    players,
    unasked: [...givenPlayers].filter((name) => !players.some(({ side }) => side === name)),
    standouts: standouts.finish(),
    hasSplitLevels: splitLevels.has(featured),
    mostDecidedRival: rivals.sort((a, b) => a.undecided - b.undecided)[0] ?? null,
    hasWins: hasWins(experiment, figure, undecidedRange),
    hasCreatures,
    firstScenarios,
    ranges: {
      undecided: undecidedRange,
      medianLength: rangeOf(medianLengths),
    },
    mainFigures,
    effects,
    undecided,
    loops,
    imprecise,
    awaitedLevels: awaited,
    expectations: { holds: unmet.length === 0, checks, unmet },
  };
}

export function figuresIn({ scenario, record }: ScenarioResult, withLevels = false): ScenarioFigures {
  const { totals, distributions, boards } = record;
  const levels = withLevels ? Object.values(boards) : [];
  return { scenario: scenario.number, totals, lengths: distributions.lengths, levels };
}

function areLevelsSplit({ scenario, record }: ScenarioResult): boolean {
  if (!scenario.levels || scenario.species.length < 2) return false;
  const winners = levelWinners(Object.values(record.boards), WIN_RATE, isExact(scenario));
  return new Set(winners.filter((winner) => typeof winner === 'number')).size > 1;
}

/** Where games play on after a win, the lengths do not tell which of the shorter ones were won. */
function areUndecidedCutOff({ scenario: { turns, until }, record }: ScenarioResult): boolean {
  const { totals, distributions } = record;
  const [undecided, atLimit] = [countOf(totals, UNDECIDED_RATE), distributions.lengths[turns] ?? 0];
  if (undecided === 0 || atLimit === totals.runs) return true;
  const wonThen = distributions.decidingTurns?.reduce((sum, won) => sum + (won[turns] ?? 0), 0);
  return until === 'decided' && wonThen !== undefined && atLimit - wonThen >= undecided;
}

function mainTrend(
  experiment: Experiment,
  table: TotalsList,
  balance: Balance,
  main: MainFigure,
): Trend | null {
  const { design, measures, species } = experiment;
  if (design.factors.length === 1) {
    const figure = leadingFigure(measures, balance);
    const isLeftOut = (scenario: number): boolean =>
      isContest(figure, species.length) && balance.verdicts[scenario - 1].obstacle !== null;
    return trendOf(experiment, table, [], { factor: 0, figure, isLeftOut });
  }
  if (!main.finding || main.effects[0].total.low === 0) return null;
  const factor = design.factors.findIndex(({ key }) => key === main.effects[0].key);
  const figure = leadingFigure(measures, { ...balance, basis: main.measure });
  return trendOf(experiment, table, main.effects, { factor, figure });
}

/** Wins that never happen are no news beside a headline about something else, or for a species that is alone. */
function hasWins(experiment: Experiment, { measure, isHeadline }: Leading, [leastUndecided]: Range): boolean {
  const isAskedAbout = !isHeadline || measure.isExclusive === true || measure === UNDECIDED_RATE;
  return leastUndecided < 1 || (isAskedAbout && (experiment.game.canBeWon ?? experiment.species.length > 1));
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
