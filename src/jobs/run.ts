import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { figureKey } from '../experiment/figure-names.js';
import {
  type ExperimentInput,
  type LoadedExperiment,
  type LoadOptions,
  loadExperiment,
} from '../experiment/load.js';
import { PlayError } from '../experiment/play-error.js';
import type { Effort } from '../runner/driver.js';
import { leadingFigure } from '../stats/leading-figure.js';
import type { Effects } from '../store/effects-files.js';
import { MAPS_FILE } from '../store/maps-csv.js';
import {
  type BoardMeasureRow,
  type ChoiceRow,
  type MapRow,
  type MeasureRow,
  Results,
  type SeriesRow,
  type SummaryRow,
} from '../store/results.js';
import { SERIES_FILE } from '../store/series-csv.js';
import type { SidePlayer } from '../studies/players.js';
import { type Looping, type RunAnswer, runAnswerOf } from '../studies/run/answer.js';
import type { Balance } from '../studies/run/balance.js';
import type { Gate } from '../studies/run/expect.js';
import type { ImpreciseRate } from '../studies/run/precision.js';
import { openRunReuse, type RunReuse } from '../studies/run/reuse.js';
import { runStudy } from '../studies/run/run.js';
import { type JobOptions, type PlayOptions, type ReuseOptions, warnerOf } from './options.js';
import { perform } from './perform-study.js';

const LONGEST_LISTED_FILE = 20_000_000;

export interface RunOptions extends LoadOptions, PlayOptions, ReuseOptions {}

export interface Run {
  readonly results: Results;
  readonly answer: RunAnswer;
  readonly effort: Effort;
}

/** What `run --json` prints: the rows of the summary files, and the answer's documented parts. */
export interface Figures extends Effects {
  /** The key of the figure that the answer leads with. */
  readonly headline: string;
  readonly summary: readonly SummaryRow[];
  readonly measures: readonly MeasureRow[];
  /** These four where the job has such a file. Null if it is too large to hold. */
  readonly board_measures?: readonly BoardMeasureRow[] | null;
  readonly choices?: readonly ChoiceRow[] | null;
  readonly series?: readonly SeriesRow[] | null;
  readonly maps?: readonly MapRow[] | null;
  /** Who made the choices. */
  readonly players: readonly SidePlayer[];
  readonly expectations: Gate;
  /** The scenarios that ran out of `runs` before they reached `precision`. */
  readonly scenarios_at_cap: readonly number[];
  readonly imprecise_rates: readonly ImpreciseRate[];
  readonly loops: readonly Looping[];
}

/** Plays an experiment into its results folder, resuming from where an earlier call stopped. */
export async function runExperiment(input: ExperimentInput, options: RunOptions = {}): Promise<Results> {
  const { results } = await runLoaded(await loadExperiment(input, options), options);
  return results;
}

/** Plays an experiment for its figures, and leaves no folder. */
export async function playExperiment(
  input: ExperimentInput,
  options: Omit<RunOptions, 'out' | 'overwrite'> = {},
): Promise<Figures> {
  const loaded = await loadExperiment(input, options);
  const { output } = loaded.experiment;
  const rowless = { ...loaded, experiment: { ...loaded.experiment, output: { ...output, runs: false } } };
  const out = await mkdtemp(join(tmpdir(), 'formicary-'));
  try {
    const study = runStudy(rowless, await reuseFor(rowless, options));
    const { files, answer } = await perform(study, { ...options, out }, { hasPage: false });
    return await figuresOf(new Results(files), answer as RunAnswer);
  } finally {
    await rm(out, { recursive: true, force: true });
  }
}

export async function runLoaded(loaded: LoadedExperiment, options: JobOptions & ReuseOptions): Promise<Run> {
  const { files, answer, effort } = await PlayError.withHint(loaded.origin, async () =>
    perform(runStudy(loaded, await reuseFor(loaded, options)), options),
  );
  return { results: new Results(files, loaded.experiment), answer: answer as RunAnswer, effort };
}

export async function reuseFor(
  loaded: LoadedExperiment,
  options: PlayOptions & ReuseOptions,
): Promise<RunReuse | undefined> {
  const { reuse, signal } = options;
  return reuse === undefined ? undefined : openRunReuse(reuse, loaded, { warn: warnerOf(options), signal });
}

export async function figuresOf(results: Results, answer: RunAnswer): Promise<Figures> {
  const { experiment, manifest, files } = results.withHeadline();
  async function rowsOf<Row>(file: string, read: () => Promise<Row[]>): Promise<Row[] | null | undefined> {
    if (!files.has(file)) return undefined;
    return (manifest.checksums?.[file].bytes ?? 0) <= LONGEST_LISTED_FILE ? read() : null;
  }
  return {
    headline: figureKey(experiment, leadingFigure(experiment.measures, answer.balance)),
    summary: await results.summary(),
    measures: await results.measures(),
    board_measures: await rowsOf('board_measures.csv', () => results.boardMeasures()),
    choices: await rowsOf('choices.csv', () => results.choices()),
    series: await rowsOf(SERIES_FILE, () => results.series()),
    maps: await rowsOf(MAPS_FILE, () => results.maps()),
    ...answer.effects,
    players: answer.players,
    expectations: answer.expectations,
    scenarios_at_cap: atCap(answer.imprecise),
    imprecise_rates: answer.imprecise,
    loops: answer.loops,
  };
}

export async function balanceOf(results: Results): Promise<Balance> {
  return (await runAnswerOf(results)).balance;
}

/** Checks an experiment's `expect` against its results. */
export async function checkExpectations(results: Results): Promise<Gate> {
  return (await runAnswerOf(results)).expectations;
}

/** The rates that are not known to the experiment's `precision`, scenario by scenario. */
export async function impreciseRates(results: Results): Promise<ImpreciseRate[]> {
  return [...(await runAnswerOf(results)).imprecise];
}

/** The scenarios that ran out of `runs` before they reached the experiment's `precision`. */
export async function scenariosAtCap(results: Results): Promise<number[]> {
  return atCap(await impreciseRates(results));
}

function atCap(rates: readonly ImpreciseRate[]): number[] {
  return [...new Set(rates.filter(({ reason }) => reason === 'cap').map(({ scenario }) => scenario))];
}
