import { scenarioOf } from '../../experiment/experiment.js';
import { isExact, type Scenario } from '../../experiment/scenario.js';
import { type Runner, roundOf, type Task } from '../../runner/study.js';
import { addTallies, type Tally } from '../../stats/tally.js';
import { addTotals, type Totals } from '../../stats/totals.js';
import { confirmingSeed } from '../confirming-seed.js';
import { type Evidence, fullGames, Judge, type Judgement } from './judge.js';
import { GROWTH, type Tuning } from './plan.js';

export const FINALISTS = 4;
/** A heat ends at this fraction of the runs that confirm a finalist. */
const LAST_ROUND_SHARE = 1 / 4;

/** A scenario with the runs by which it is judged: a finalist's confirming runs, or those of the search. */
export interface Searched {
  readonly judgement: Judgement;
  readonly totals: Totals;
}

export interface Finalist extends Searched {
  readonly tally: Tally;
}

export interface Found {
  /** Every scenario, in order. */
  readonly all: readonly Searched[];
  /** The best first. */
  readonly finalists: readonly Finalist[];
  /** How many could still reach the targets or, if the best finalist does, do better. */
  readonly contenders: number;
}

/**
 * Successive halving, in heats. A heat drops scenarios by rank, which can be bad luck, and confirms its finalists on
 * fresh runs. The next heat takes back all that are not ruled out, and starts them at three times the runs.
 */
export function search(tuning: Tuning, runner: Runner): Promise<Found> {
  return new Search(tuning, runner).run();
}

class Search {
  private readonly judge: Judge;
  /** These three are by scenario number. */
  private readonly evidence = new Map<number, Evidence>();
  private readonly tallies = new Map<number, Tally>();
  private readonly judgements = new Map<number, Judgement>();

  constructor(
    private readonly tuning: Tuning,
    private readonly runner: Runner,
  ) {
    this.judge = new Judge(tuning);
  }

  async run(): Promise<Found> {
    const { experiment, searchLooks } = this.tuning;
    const everyone = Array.from({ length: experiment.design.count }, (_, index) => index + 1);
    let field = everyone;
    for (let heat = 1; heat <= searchLooks.length && this.isWorthAHeat(field, heat); heat++) {
      await this.confirm(await this.race(field, heat), heat);
      field = this.contendersAmong(everyone).filter((number) => !this.tallies.has(number));
    }
    return {
      all: everyone.map((number) => ({
        judgement: this.judgementOf(number),
        totals: ((this.tallies.get(number) ?? this.evidence.get(number)) as Tally | Evidence).totals,
      })),
      finalists: this.rankedFinalists().map((judgement) => {
        const tally = this.tallies.get(judgement.number) as Tally;
        return { judgement, totals: tally.totals, tally };
      }),
      contenders: this.contendersAmong(everyone).length,
    };
  }

  /** A miss is never declared to save runs. But to better a finalist that reaches, a heat must start cheaply. */
  private isWorthAHeat(field: readonly number[], heat: number): boolean {
    const { experiment, searchLooks, confirmingLooks } = this.tuning;
    if (field.length === 0 || !this.leader()) return field.length > 0;
    const budget = Math.max(
      experiment.design.count * searchLooks[0],
      FINALISTS * Math.max(...confirmingLooks),
    );
    return field.length * searchLooks[heat - 1] <= budget;
  }

  /** Resolves to the heat's finalists. */
  private async race(field: readonly number[], heat: number): Promise<readonly number[]> {
    const {
      searchLooks,
      confirmingLooks: [confirming],
    } = this.tuning;
    const last = Math.max(
      searchLooks.findIndex((runs) => runs >= confirming * LAST_ROUND_SHARE),
      heat - 1,
    );
    let racing = field;
    // The first heat's finalists are confirmed even if they miss, since one of them is the nearest.
    for (let look = heat - 1; look <= last && racing.length > (heat === 1 ? FINALISTS : 0); look++) {
      await this.searchTo(searchLooks[look], racing, last - look);
      const hopeful = heat === 1 ? this.nearAmong(racing) : this.contendersAmong(racing);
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
    const { experiment, targets, confirmingLooks } = this.tuning;
    const runsAfter = FINALISTS * confirmingLooks[0] + roundsLeft * numbers.length * runs * (1 - 1 / GROWTH);
    const round = { numbers, runs, runsAfter: Math.round(runsAfter), seed: experiment.seed };
    for await (const [scenario, tally] of this.play(round, this.evidence)) {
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
      this.judgements.set(scenario.number, this.judge.judge(scenario, evidence));
    }
  }

  /** A finalist plays on while it could yet turn out the best. */
  private async confirm(finalists: readonly number[], heat: number): Promise<void> {
    const { experiment, confirmingLooks } = this.tuning;
    let numbers = finalists;
    for (const runs of confirmingLooks) {
      const round = { numbers, runs, runsAfter: 0, seed: confirmingSeed(experiment) };
      for await (const [scenario, more] of this.play(round, this.tallies)) {
        const earlier = this.tallies.get(scenario.number);
        const tally = earlier ? addTallies(earlier, more) : more;
        const evidence = {
          totals: tally.totals,
          fullGames: fullGames(scenario, tally),
          loops: tally.loops ?? 0,
        };
        const quantile = this.judge.reachQuantile(heat, finalists.length);
        this.tallies.set(scenario.number, tally);
        this.judgements.set(scenario.number, this.judge.judge(scenario, evidence, quantile));
      }
      numbers = this.contendersAmong(finalists);
    }
  }

  /** Brings each scenario up to `runs`, and yields the tallies of the new ones. */
  private async *play(
    {
      numbers,
      runs,
      runsAfter,
      seed,
    }: { numbers: readonly number[]; runs: number; runsAfter: number; seed: string },
    played: ReadonlyMap<number, { readonly totals: Totals }>,
  ): AsyncGenerator<[Scenario, Tally]> {
    const taskFor = (number: number): Task<'tally'> => {
      const scenario = scenarioOf(this.tuning.experiment, number);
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
    return numbers.filter((number) => this.judge.isContender(this.judgementOf(number), leader));
  }

  /** The best finalist, if it reaches the targets. */
  private leader(): Judgement | undefined {
    return this.rankedFinalists().find(({ verdict }) => verdict === 'reaches');
  }

  private rankedFinalists(): Judgement[] {
    return this.ranked([...this.tallies.keys()]);
  }

  private ranked(numbers: readonly number[]): Judgement[] {
    return this.judge.ranked(numbers.map((number) => this.judgementOf(number)));
  }

  private judgementOf(number: number): Judgement {
    return this.judgements.get(number) as Judgement;
  }
}

/** Loaded boards are all played equally often. */
function inWholePasses(scenario: Scenario, runs: number): number {
  const { pass } = scenario.boards;
  return Math.min(Math.ceil(runs / pass), isExact(scenario) ? 1 : Infinity) * pass;
}
