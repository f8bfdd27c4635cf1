import { confirmingSeed, scenarioOf } from '../../experiment/experiment.js';
import { isExact, type Scenario } from '../../experiment/scenario.js';
import { type Runner, roundOf, type Task } from '../../runner/study.js';
import { addTallies, type Tally } from '../../stats/tally.js';
import { addTotals, type Totals } from '../../stats/totals.js';
import { type Evaluation, Evaluator, type Evidence, fullGames } from './evaluator.js';
import { GROWTH, type TunePlan } from './plan.js';

export const FINALISTS = 4;
/** A bracket ends at this fraction of the runs that confirm a finalist. */
const LAST_ROUND_SHARE = 1 / 4;

/** A scenario with the runs by which it is evaluated: a finalist's confirming runs, or those of the search. */
export interface SearchedScenario {
  readonly evaluation: Evaluation;
  readonly totals: Totals;
}

export interface Finalist extends SearchedScenario {
  readonly tally: Tally;
}

interface TuneSearchResult {
  /** Every scenario, in order. */
  readonly all: readonly SearchedScenario[];
  /** The best first. */
  readonly finalists: readonly Finalist[];
  /** How many could still reach the targets or, if the best finalist does, do better. */
  readonly contenders: number;
}

/**
 * Successive halving, repeated in brackets as in Hyperband. A bracket drops scenarios by rank, which can be bad luck, and
 * confirms its finalists on fresh runs. The next takes back all that are not ruled out, and starts them at three times the runs.
 */
export class Search {
  private readonly evaluator: Evaluator;
  /** These three are by scenario number. */
  private readonly evidence = new Map<number, Evidence>();
  private readonly tallies = new Map<number, Tally>();
  private readonly evaluations = new Map<number, Evaluation>();

  constructor(
    private readonly plan: TunePlan,
    private readonly runner: Runner,
  ) {
    this.evaluator = new Evaluator(plan);
  }

  async run(): Promise<TuneSearchResult> {
    const { experiment, searchLooks } = this.plan;
    const allNumbers = Array.from({ length: experiment.design.count }, (_, index) => index + 1);
    let remaining = allNumbers;
    for (let bracket = 1; bracket <= searchLooks.length; bracket++) {
      if (!this.isWorthABracket(remaining, bracket)) break;
      await this.confirm(await this.race(remaining, bracket), bracket);
      remaining = this.contendersAmong(allNumbers).filter((number) => !this.tallies.has(number));
    }
    return {
      all: allNumbers.map((number) => ({
        evaluation: this.evaluationOf(number),
        totals: ((this.tallies.get(number) ?? this.evidence.get(number)) as Tally | Evidence).totals,
      })),
      finalists: this.rankedFinalists().map((evaluation) => {
        const tally = this.tallies.get(evaluation.number) as Tally;
        return { evaluation, totals: tally.totals, tally };
      }),
      contenders: this.contendersAmong(allNumbers).length,
    };
  }

  /** Until a finalist reaches the targets, any bracket is worth playing. After that, only one that starts cheaply. */
  private isWorthABracket(remaining: readonly number[], bracket: number): boolean {
    const { experiment, searchLooks, confirmingLooks } = this.plan;
    if (remaining.length === 0 || !this.leader()) return remaining.length > 0;
    const budget = Math.max(
      experiment.design.count * searchLooks[0],
      FINALISTS * Math.max(...confirmingLooks),
    );
    return remaining.length * searchLooks[bracket - 1] <= budget;
  }

  /** Resolves to the bracket's finalists. */
  private async race(remaining: readonly number[], bracket: number): Promise<readonly number[]> {
    const { searchLooks, confirmingLooks } = this.plan;
    const last = Math.max(
      searchLooks.findIndex((runs) => runs >= confirmingLooks[0] * LAST_ROUND_SHARE),
      bracket - 1,
    );
    let racing = remaining;
    // The first bracket's finalists are confirmed even if they miss, since one of them is the nearest.
    for (let look = bracket - 1; look <= last && racing.length > (bracket === 1 ? FINALISTS : 0); look++) {
      await this.searchTo(searchLooks[look], racing, last - look);
      const hopeful = bracket === 1 ? this.nearAmong(racing) : this.contendersAmong(racing);
      // Early rounds are too noisy to choose the finalists by rank alone.
      const kept =
        look === last ? FINALISTS : Math.max(Math.ceil(racing.length / GROWTH), GROWTH * FINALISTS);
      racing = this.ranked(hopeful)
        .slice(0, kept)
        .map(({ number }) => number)
        .sort((a, b) => a - b);
    }
    return racing;
  }

  private async searchTo(runs: number, numbers: readonly number[], roundsLeft: number): Promise<void> {
    const { experiment, targets, confirmingLooks } = this.plan;
    const runsAfter = FINALISTS * confirmingLooks[0] + roundsLeft * numbers.length * runs * (1 - 1 / GROWTH);
    const round = { runs, runsAfter: Math.round(runsAfter), seed: experiment.seed };
    for await (const [scenario, tally] of this.play(numbers, round, this.evidence)) {
      // There may be 100,000 scenarios, so only the targets' sums are kept.
      const sums = Object.fromEntries(targets.map(({ measure }) => [measure, tally.totals.sums[measure]]));
      const totals = { runs: tally.totals.runs, sums };
      const earlier = this.evidence.get(scenario.number);
      const evidence = {
        totals: earlier ? addTotals(earlier.totals, totals) : totals,
        fullGames: (earlier?.fullGames ?? 0) + fullGames(scenario, tally),
        loops: (earlier?.loops ?? 0) + (tally.loops ?? 0),
      };
      this.evidence.set(scenario.number, evidence);
      this.evaluations.set(scenario.number, this.evaluator.evaluate(scenario, evidence));
    }
  }

  /** A finalist plays on while it could yet turn out the best. */
  private async confirm(finalists: readonly number[], bracket: number): Promise<void> {
    const { experiment, confirmingLooks } = this.plan;
    let numbers = finalists;
    for (const runs of confirmingLooks) {
      const round = { runs, runsAfter: 0, seed: confirmingSeed(experiment) };
      for await (const [scenario, more] of this.play(numbers, round, this.tallies)) {
        const earlier = this.tallies.get(scenario.number);
        const tally = earlier ? addTallies(earlier, more) : more;
        const evidence = { ...tally, fullGames: fullGames(scenario, tally) };
        const quantile = this.evaluator.reachQuantile(bracket, finalists.length);
        this.tallies.set(scenario.number, tally);
        this.evaluations.set(scenario.number, this.evaluator.evaluate(scenario, evidence, quantile));
      }
      numbers = this.contendersAmong(finalists);
    }
  }

  /** Brings each scenario up to `runs`, and yields the tallies of the new ones. */
  private async *play(
    numbers: readonly number[],
    { runs, runsAfter, seed }: { runs: number; runsAfter: number; seed: string },
    played: ReadonlyMap<number, { readonly totals: Totals }>,
  ): AsyncGenerator<[Scenario, Tally]> {
    const taskFor = (number: number): Task<'tally'> => {
      const scenario = scenarioOf(this.plan.experiment, number);
      const [before, after] = [played.get(number)?.totals.runs ?? 0, inWholePasses(scenario, runs)];
      return {
        scenario: { ...scenario, seed, runs: after },
        firstRun: before + 1,
        runs: after - before,
        collect: { is: 'tally' },
      };
    };
    const tasks = numbers.map(taskFor).filter((task) => task.runs > 0);
    if (tasks.length === 0) return;
    let index = 0;
    for await (const tally of await this.runner.play(roundOf(tasks, runsAfter))) {
      yield [tasks[index++].scenario, tally];
    }
  }

  /** Those that could reach the targets or be the nearest, and enough more to make up the finalists. */
  private nearAmong(numbers: readonly number[]): number[] {
    const ranking = this.ranked(numbers);
    const assured = ranking.reduce((least, { excess }) => Math.min(least, excess.high), Infinity);
    return ranking
      .filter(
        ({ excess, verdict }, rank) =>
          rank < FINALISTS || (verdict !== 'rarely known' && excess.low <= Math.max(assured, 0)),
      )
      .map(({ number }) => number);
  }

  private contendersAmong(numbers: readonly number[]): number[] {
    const leader = this.leader();
    return numbers.filter((number) => this.evaluator.isContender(this.evaluationOf(number), leader));
  }

  /** The best finalist, if it reaches the targets. */
  private leader(): Evaluation | undefined {
    return this.rankedFinalists().find(({ verdict }) => verdict === 'reaches');
  }

  private rankedFinalists(): Evaluation[] {
    return this.ranked([...this.tallies.keys()]);
  }

  private ranked(numbers: readonly number[]): Evaluation[] {
    return this.evaluator.ranked(numbers.map((number) => this.evaluationOf(number)));
  }

  private evaluationOf(number: number): Evaluation {
    return this.evaluations.get(number) as Evaluation;
  }
}

/** Loaded boards are all played equally often. */
function inWholePasses(scenario: Scenario, runs: number): number {
  const { pass } = scenario.boards;
  return Math.min(Math.ceil(runs / pass), isExact(scenario) ? 1 : Infinity) * pass;
}
