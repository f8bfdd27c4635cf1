import { limitsOf } from '../experiment/estimates.js';
import { withHeadlineSums } from '../experiment/expectations.js';
import { type Experiment, scenarioOf, scenariosOf } from '../experiment/experiment.js';
import { withHeadlineMeasure } from '../experiment/headline.js';
import { isExact, type Scenario } from '../experiment/scenario.js';
import type { ExperimentSpec, FigureKey, SweptValue } from '../experiment/spec.js';
import { type MeasureSummary, type Summary, summarise } from '../stats/summary.js';
import { type ChoiceSummary, choiceSummaries } from './choices-csv.js';
import { EFFECTS_FILE, type Effects } from './effects-files.js';
import { FinishedFolder } from './finished-folder.js';
import { indexJsonLines, readJsonLines } from './json-lines.js';
import type { Manifest } from './manifest.js';
import { MAPS_FILE, type MarkedSquare, markedSquares } from './maps-csv.js';
import { boardMeasureSummaries, measureSummaries } from './measures-csv.js';
import { CURVES_FILE, RECORDS_FILE, type ScenarioRecord, type WholeCurves } from './scenario-record.js';
import { SERIES_FILE, type SeriesPoint, seriesPoints } from './series-csv.js';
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

/** A row of board_measures.csv. */
export interface BoardMeasureRow extends MeasureRow {
  readonly board: string;
}

/** A row of choices.csv. */
export interface ChoiceRow extends OfScenario, ChoiceSummary {}

/** A row of series.csv. */
export interface SeriesRow extends OfScenario, SeriesPoint {}

/** A row of maps.csv. */
export interface MapRow extends OfScenario, MarkedSquare {}

export interface ScenarioResult {
  readonly scenario: Scenario;
  readonly record: ScenarioRecord;
}

/** A finished results folder of `run`. */
export class Results {
  readonly folder: string;
  readonly manifest: RunManifest;
  readonly experiment: Experiment;
  private readonly restoreSpans: ReturnType<typeof spansRestorer>;

  constructor(
    readonly files: FinishedFolder,
    private readonly played: Experiment = files.experiment(),
    private readonly headline?: FigureKey,
  ) {
    this.experiment = withHeadlineMeasure(played, headline);
    this.folder = files.path;
    this.manifest = files.manifest as RunManifest;
    this.restoreSpans = spansRestorer(files, played);
  }

  /** The folder's modules, if it has any, can be run only with `allowCode`. */
  static open(folder: string, options: { allowCode?: boolean } = {}): Results {
    const files = FinishedFolder.open(folder, 'run');
    return new Results(files, files.experiment(options));
  }

  /** As the answer and the page read them: with a measure for the headline, where the experiment has none. */
  withHeadline(): Results {
    return new Results(this.files, this.played, this.manifest.headline);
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

  /** There are none without loaded boards. */
  boardMeasures(): Promise<BoardMeasureRow[]> {
    return this.rows(({ scenario, record }) => boardMeasureSummaries(scenario, record));
  }

  /** There are none unless a side made a choice that has a name. */
  choices(): Promise<ChoiceRow[]> {
    return this.rows(({ scenario, record }) => choiceSummaries(scenario, record.choices));
  }

  series(): Promise<SeriesRow[]> {
    return this.rowsOfCurves(SERIES_FILE, ({ scenario }, curves) => seriesPoints(scenario, curves).flat());
  }

  maps(): Promise<MapRow[]> {
    return this.rowsOfCurves(MAPS_FILE, ({ scenario, record }, { marks }) =>
      markedSquares(scenario, record, marks),
    );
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
    const scenario = scenarioOf(this.experiment, record.scenario);
    const upgraded = upgradeRecord(this.manifest, this.played, record);
    return { scenario, record: withHeadlineSums(scenario, upgraded, this.headline) };
  }

  private async rowsOfCurves<Row>(
    file: string,
    rowsOf: (result: ScenarioResult, curves: WholeCurves) => Iterable<Row>,
  ): Promise<(OfScenario & Row)[]> {
    if (!this.files.has(file)) return [];
    const path = await this.files.verified(CURVES_FILE);
    const curvesAt = await indexJsonLines<WholeCurves>(path, this.experiment.design.count);
    return this.rows(async (result) => rowsOf(result, await curvesAt(result.scenario.number)));
  }

  private async rows<Row>(
    rowsOf: (result: ScenarioResult) => Iterable<Row> | Promise<Iterable<Row>>,
  ): Promise<(OfScenario & Row)[]> {
    const rows: (OfScenario & Row)[] = [];
    for await (const result of this.scenarios()) {
      const { number, swept } = result.scenario;
      const settings = Object.fromEntries(this.experiment.sweep.map(({ key }, axis) => [key, swept[axis]]));
      for (const row of await rowsOf(result)) rows.push({ scenario: number, settings, ...row });
    }
    return rows;
  }
}
