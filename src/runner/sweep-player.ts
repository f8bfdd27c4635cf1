import type { Experiment } from '../experiment/experiment.js';
import {
  boardCount,
  isExact,
  plannedRuns,
  type Scenario,
  scenarioCount,
  scenarioOf,
} from '../experiment/scenario.js';
import { isPrecise, isSurelyPrecise, nextCheck } from '../stats/precision.js';
import { addTally, type Tally } from '../stats/tally.js';
import type { Journal } from '../store/journal.js';
import { scenarioTexts } from '../store/scenario-files.js';
import type { Batch, BatchPlayer } from './batch.js';
import { BatchSizer } from './batch-sizer.js';
import { type Played, playInOrder } from './in-order.js';
import type { PlayOptions } from './player.js';

/** How far an experiment has come. It is what a checkpoint holds. */
export interface Position {
  /** The first that is not finished. */
  scenario: number;
  /** Of that scenario's runs so far. */
  tally?: Tally;
  /** Runs that finished scenarios turned out not to need. */
  runsSpared: number;
}

/** Plays an experiment's scenarios, from wherever its journal stands, into that journal. */
export class SweepPlayer {
  readonly engines = new Set<string>();
  private readonly position: Position;
  private readonly sizer: BatchSizer;
  private readonly mostRuns: number;

  constructor(
    private readonly experiment: Experiment,
    private readonly journal: Journal<Position>,
    private readonly options: PlayOptions,
  ) {
    this.position = journal.state ?? { scenario: 1, runsSpared: 0 };
    this.sizer = new BatchSizer(options.engine);
    this.mostRuns = plannedRuns(experiment);
  }

  async playOn(player: BatchPlayer): Promise<void> {
    this.reportProgress();
    for await (const played of playInOrder(player, this.plan(player), this.options.signal)) {
      // Batches planned past a scenario's early end are not part of its results.
      if (played.batch.scenario.number < this.position.scenario) continue;
      this.take(played);
      this.reportProgress();
    }
  }

  private *plan(player: BatchPlayer): Generator<Batch> {
    const { experiment, position, options } = this;
    let planned = position.tally?.totals.runs ?? 0;
    let runsLeft = this.mostRuns - position.runsSpared - this.journal.runs;
    for (let number = position.scenario; number <= scenarioCount(experiment); number++, planned = 0) {
      const scenario = scenarioOf(experiment, number);
      while (
        planned < scenario.runs &&
        position.scenario <= number &&
        !this.isSurelyEnough(scenario, planned)
      ) {
        const size = this.sizer.sizeFor(scenario, planned + 1, runsLeft / player.threads);
        const runs = Math.min(size, this.nextStop(scenario, planned) - planned);
        yield { scenario, firstRun: planned + 1, runs, engine: options.engine, output: experiment.output };
        planned += runs;
        runsLeft -= runs;
      }
    }
  }

  private take(played: Played): void {
    const { position } = this;
    const { batch, result } = played;
    const { scenario } = batch;
    const runs = batch.firstRun - 1 + batch.runs;
    let { texts } = result;
    this.sizer.learn(played);
    for (const engine of result.engines) this.engines.add(engine);

    if (result.tally && position.tally) addTally(position.tally, result.tally);
    else position.tally = result.tally;
    if (runs === scenario.runs || (position.tally && this.mayEndEarly(scenario, position.tally))) {
      if (position.tally) texts = { ...texts, ...scenarioTexts(scenario, position.tally) };
      position.scenario++;
      position.tally = undefined;
      position.runsSpared += scenario.runs - runs;
    }
    this.journal.commit({ texts, runs: batch.runs, state: position });
  }

  /** The next run count at which the scenario could end. No batch reaches past it. */
  private nextStop(scenario: Scenario, runs: number): number {
    const { precision } = this.experiment;
    if (precision === null || isExact(scenario)) return scenario.runs;
    return Math.min(nextCheck(runs, precision, boardCount(scenario)), scenario.runs);
  }

  private isCheck(scenario: Scenario, runs: number): boolean {
    return this.nextStop(scenario, runs - 1) === runs;
  }

  private mayEndEarly(scenario: Scenario, { totals }: Tally): boolean {
    return this.isCheck(scenario, totals.runs) && isPrecise(totals, this.experiment.precision ?? 0);
  }

  private isSurelyEnough(scenario: Scenario, runs: number): boolean {
    return this.isCheck(scenario, runs) && isSurelyPrecise(runs, this.experiment.precision ?? 0);
  }

  private reportProgress(): void {
    this.options.onProgress?.({
      runsPlayed: this.journal.runs,
      runsPlanned: this.mostRuns - this.position.runsSpared,
    });
  }
}
