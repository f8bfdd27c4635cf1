import { limitsOf } from '../experiment/estimates.js';
import { type Experiment, scenarioOf, scenariosOf } from '../experiment/experiment.js';
import { isExact, type Scenario } from '../experiment/scenario.js';
import type { ExperimentSpec, SweptValue } from '../experiment/spec.js';
import { type MeasureSummary, type Summary, summarise } from '../stats/summary.js';
import { EFFECTS_FILE, type Effects } from './effects-files.js';
import { FinishedFolder } from './finished-folder.js';
import { indexJsonLines, readJsonLines } from './json-lines.js';
import type { Manifest } from './manifest.js';
import { measureSummaries } from './measures-csv.js';
import { RECORDS_FILE, type ScenarioRecord } from './scenario-record.js';
import { spansRestorer, upgradeRecord } from './upgrade/contents.js';

type RunManifest = Manifest & { readonly experiment: ExperimentSpec };

interface OfScenario {
  readonly scenario: number;
  /** The scenario's swept values, by key. */
  readonly settings: Readonly<Record<string, SweptValue>>;
}

/** A row of summary.csv. */
export interface SummaryRow extends OfScenario, Summary {
  readonly species: string;
}

/** A row of measures.csv. */
export interface MeasureRow extends OfScenario, MeasureSummary {
  readonly measure: string;
}

export interface ScenarioResult {
  readonly scenario: Scenario;
  readonly record: ScenarioRecord;
}

/** A finished results folder of `run`. */
export class Results {
  readonly folder: string;
  readonly manifest: RunManifest;
  private readonly restoreSpans: ReturnType<typeof spansRestorer>;

  constructor(
    readonly files: FinishedFolder,
    readonly experiment: Experiment = files.experiment(),
  ) {
    this.folder = files.path;
    this.manifest = files.manifest as RunManifest;
    this.restoreSpans = spansRestorer(files, experiment);
  }

  /** The folder's modules, if it has any, can be run only with `allowCode`. */
  static open(folder: string, options: { allowCode?: boolean } = {}): Results {
    const files = FinishedFolder.open(folder, 'run');
    return new Results(files, files.experiment(options));
  }

  summary(): Promise<SummaryRow[]> {
    return this.rows(({ scenario, record }) =>
      scenario.species.map(({ name }, index) => ({
        species: name,
        ...summarise(record.totals, index, isExact(scenario), limitsOf(scenario)),
      })),
    );
  }

  measures(): Promise<MeasureRow[]> {
    return this.rows(({ scenario, record }) => measureSummaries(scenario, record.totals));
  }

  /** There are none without a sweep of two or more keys, and an old folder may have none. */
  effects(): Effects {
    return this.files.has(EFFECTS_FILE)
      ? JSON.parse(this.files.text(EFFECTS_FILE))
      : { effects: [], effect_findings: [] };
  }

  /** One at a time, so that memory does not grow with the sweep. */
  async *scenarios(): AsyncGenerator<ScenarioResult> {
    for await (const record of readJsonLines<ScenarioRecord>(await this.files.verified(RECORDS_FILE))) {
      yield this.resultOf(record);
    }
  }

  /** Returns a function that reads any scenario by its number. */
  async index(): Promise<(number: number) => Promise<ScenarioResult>> {
    const path = await this.files.verified(RECORDS_FILE);
    const recordAt = await indexJsonLines<ScenarioRecord>(path, this.experiment.design.count);
    return async (number) => this.resultOf(await recordAt(number));
  }

  /** With all that the folder can tell of its curves. That may take reading another file, so ask only in order to draw them. */
  async withFullCurves({ scenario, record }: ScenarioResult): Promise<ScenarioResult> {
    return { scenario, record: await this.restoreSpans(record) };
  }

  /** How many runs each scenario has. */
  async runCounts(): Promise<number[]> {
    const { experiment } = this;
    if (experiment.precision === null) {
      return Array.from(scenariosOf(experiment), ({ runs }) => runs);
    }
    const counts: number[] = [];
    for await (const { record } of this.scenarios()) counts.push(record.totals.runs);
    return counts;
  }

  private resultOf(record: ScenarioRecord): ScenarioResult {
    return {
      scenario: scenarioOf(this.experiment, record.scenario),
      record: upgradeRecord(this.manifest, this.experiment, record),
    };
  }

  private async rows<Row>(rowsOf: (result: ScenarioResult) => Row[]): Promise<(OfScenario & Row)[]> {
    const rows: (OfScenario & Row)[] = [];
    for await (const result of this.scenarios()) {
      const { number, swept } = result.scenario;
      const settings = Object.fromEntries(this.experiment.sweep.map(({ key }, axis) => [key, swept[axis]]));
      for (const row of rowsOf(result)) rows.push({ scenario: number, settings, ...row });
    }
    return rows;
  }
}
