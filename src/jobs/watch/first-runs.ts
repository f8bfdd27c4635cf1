import { randomUUID } from 'node:crypto';
import { chooseEngine } from '../../experiment/engines.js';
import { scenarioOf } from '../../experiment/experiment.js';
import type { LoadedExperiment } from '../../experiment/load.js';
import { type Scenario, workloadOf } from '../../experiment/scenario.js';
import { type BatchResult, batchOf, type EngineOptions, type Executor } from '../../runner/batch.js';
import { BatchSizer } from '../../runner/batch-sizer.js';
import type { Stored } from '../../runner/study.js';
import { addTalliesWithCurves, type TallyWithCurves } from '../../stats/tally.js';
import type { Texts } from '../../store/journal.js';
import { recordOf } from '../../store/scenario-record.js';
import { answerOfRecords, FIRST_SCENARIOS, type RunAnswer } from '../../studies/run/answer.js';
import { awaitedLevels, stoppingFor } from '../../studies/run/precision.js';

/** So that each scenario has a few batches, and none of them ends long after the time is up. */
const [SHORTEST_BATCH_SECONDS, LONGEST_BATCH_SECONDS] = [0.02, 0.15];

/** One scenario's first runs. */
class Opening {
  readonly task = randomUUID();
  /** Those that have been handed out. */
  planned = 0;
  /** Those in `tally` and `texts`. They are whole passes over its boards, since the first few would not stand for the rest. */
  runs = 0;
  tally: TallyWithCurves | undefined;
  readonly texts: Texts[] = [];
  /** By its latest batch. */
  secondsPerRun: number | undefined;
  secondsSpent = 0;
  private readonly early = new Map<number, BatchResult>();

  /** `most` is where the job could first stop. */
  constructor(
    readonly scenario: Scenario,
    readonly most: number,
  ) {}

  take(firstRun: number, result: BatchResult): void {
    this.secondsPerRun = result.seconds / result.runs;
    this.secondsSpent += result.seconds;
    this.early.set(firstRun, result);
    const following: BatchResult[] = [];
    for (let end = this.runs, next = this.early.get(end + 1); next; next = this.early.get(end + 1)) {
      following.push(next);
      end += next.runs;
      if (end % this.scenario.boards.pass === 0) for (const part of following.splice(0)) this.add(part);
    }
  }

  private add({ runs, texts, tally }: BatchResult): void {
    this.tally = this.tally
      ? addTalliesWithCurves(this.tally, tally as TallyWithCurves)
      : (tally as TallyWithCurves);
    this.texts.push(texts);
    this.runs += runs;
  }
}

/**
 * Plays the first runs of all the scenarios that the terminal shows, in turn, where the driver would finish one before it
 * began the next. The job then takes these runs over, so that none is played twice.
 */
export class FirstRuns {
  readonly engines = new Set<string>();
  private readonly openings: Opening[];
  private readonly sizer: BatchSizer;

  constructor(
    private readonly loaded: LoadedExperiment,
    private readonly options: EngineOptions & { readonly signal: AbortSignal },
  ) {
    const { experiment, expectations } = loaded;
    const awaited = awaitedLevels(experiment, expectations);
    this.sizer = new BatchSizer(options.engine);
    this.openings = Array.from({ length: Math.min(experiment.design.count, FIRST_SCENARIOS) }, (_, index) => {
      const scenario = scenarioOf(experiment, index + 1);
      const firstCheck = stoppingFor(experiment, scenario, awaited)?.nextCheck(0) ?? Infinity;
      return new Opening(scenario, Math.min(scenario.runs, firstCheck));
    });
  }

  get runs(): number {
    return this.openings.reduce((sum, { runs }) => sum + runs, 0);
  }

  /** Hands out batches until `deadline`, by `performance.now`, or else until there are any results, and waits for them all. */
  async play(executor: Executor, deadline: number, onBatch: () => Promise<void>): Promise<void> {
    const { output } = this.loaded.experiment;
    const byCost = this.openings.toSorted((a, b) => this.guessedCost(a) - this.guessedCost(b));
    const thread = async (): Promise<void> => {
      while (!this.options.signal.aborted) {
        const secondsLeft = this.runs > 0 ? (deadline - performance.now()) / 1000 : Infinity;
        const opening = secondsLeft > 0 && nextOf(byCost, executor.threads, secondsLeft);
        if (!opening) return;
        const { scenario, task, planned } = opening;
        const runs = this.sizeFor(opening, (secondsLeft * executor.threads) / byCost.length / 2);
        opening.planned += runs;
        const batch = batchOf(
          { scenario, firstRun: planned + 1, runs, collect: { is: 'files', ...output } },
          this.options,
        );
        const result = await executor.execute({ ...batch, task });
        this.sizer.learn(scenario, batch, result.seconds);
        opening.take(batch.firstRun, result);
        for (const engine of result.engines) this.engines.add(engine);
        await onBatch();
      }
    };
    await Promise.all(Array.from({ length: executor.threads }, thread));
  }

  /** As things stand, from the scenarios that have any runs. */
  answer(): Promise<RunAnswer> {
    const records = this.openings.flatMap(({ scenario, tally }) =>
      tally ? structuredClone(recordOf(scenario, tally, [])) : [],
    );
    return answerOfRecords(this.loaded.experiment, this.loaded.headline, records);
  }

  storedFor({ number }: Scenario): Stored | undefined {
    const { runs = 0, tally, texts } = this.openings[number - 1] ?? {};
    if (runs === 0) return undefined;
    return {
      runs,
      async *parts() {
        for (const part of texts) yield { runs: 0, texts: part };
        yield { runs, texts: {}, tally: structuredClone(tally) };
      },
    };
  }

  private sizeFor({ scenario, planned, most, secondsPerRun }: Opening, seconds: number): number {
    const { pass } = scenario.boards;
    const allowed = Math.min(Math.max(seconds, SHORTEST_BATCH_SECONDS), LONGEST_BATCH_SECONDS);
    const wanted = secondsPerRun === undefined ? 1 : allowed / secondsPerRun;
    const end = Math.min(planned + this.sizer.sizeFor(scenario, planned + 1, wanted), most);
    const endOfPass = end - (end % pass);
    return (endOfPass > planned ? endOfPass : end) - planned;
  }

  private guessedCost({ scenario }: Opening): number {
    const workload = workloadOf(scenario, 1);
    const engine = chooseEngine(scenario.game, workload, scenario.runs, this.options.engine);
    return engine.nanosecondsPerTurn(workload) * scenario.turns * scenario.boards.pass;
  }
}

/** A scenario that has not been timed may take minutes over one run, so those leave a thread to the others. */
function nextOf(openings: readonly Opening[], threads: number, secondsLeft: number): Opening | undefined {
  const open = openings.filter(({ planned, most }) => planned < most);
  const [timed] = open
    .filter(({ secondsPerRun = Infinity }) => secondsPerRun < secondsLeft)
    .sort((a, b) => a.secondsSpent - b.secondsSpent);
  const untimed = open
    .filter(({ secondsPerRun }) => secondsPerRun === undefined)
    .sort((a, b) => a.planned - b.planned);
  const beingTimed = openings.filter(
    ({ planned, secondsPerRun }) => planned > 0 && secondsPerRun === undefined,
  );
  const mayTime = untimed[0]?.planned === 0 && beingTimed.length < Math.max(threads - 1, 1);
  return mayTime ? untimed[0] : (timed ?? untimed[0]);
}
