import { type Experiment, hasLoadedBoards, plannedRuns, scenariosOf } from '../experiment/experiment.js';
import type { Scenario } from '../experiment/scenario.js';
import { hasEffects } from '../experiment/sweep-design.js';
import type { Tally, TallyWithCurves } from '../stats/tally.js';
import { CHOICE_COLUMNS, choiceRows } from './choices-csv.js';
import { type Cell, csvLines, scenarioHeader } from './csv.js';
import { POPULATION_COLUMNS, populationRows, SURVIVAL_COLUMNS, survivalRows } from './curves-csv.js';
import { EFFECTS_HEADERS } from './effects-files.js';
import type { Texts } from './journal.js';
import { jsonLine } from './json-lines.js';
import { MAPS_FILE, mapColumns, mapRows, markedSquares } from './maps-csv.js';
import { boardMeasureRows, MEASURE_COLUMNS, measureRows } from './measures-csv.js';
import { RUNS_FILE, runColumns } from './runs-csv.js';
import { CURVES_FILE, RECORDS_FILE, recordOf } from './scenario-record.js';
import { SERIES_COLUMNS, SERIES_FILE, seriesPoints, seriesRows } from './series-csv.js';
import { boardRows, SUMMARY_COLUMNS, summaryRows } from './summary-csv.js';

/** So that a long series is never held as cells all at once. */
const ROWS_AT_A_TIME = 4096;

/** A CSV file whose rows follow from a scenario's record alone. So an old folder that is resumed gains all of it. */
interface TotalsFile {
  readonly columns: readonly string[];
  /** Default: every experiment has it. It is asked of the experiment and of each scenario, which must agree. */
  isWanted?(settings: Experiment | Scenario): boolean;
  rows(scenario: Scenario, tally: Tally): Iterable<Cell[]>;
}

export const TOTALS_FILES: Readonly<Record<string, TotalsFile>> = {
  'summary.csv': { columns: SUMMARY_COLUMNS, rows: (scenario, { totals }) => summaryRows(scenario, totals) },
  'measures.csv': { columns: MEASURE_COLUMNS, rows: (scenario, { totals }) => measureRows(scenario, totals) },
  'boards.csv': { columns: ['board', ...SUMMARY_COLUMNS], isWanted: hasLoadedBoards, rows: boardRows },
  'board_measures.csv': {
    columns: ['board', ...MEASURE_COLUMNS],
    isWanted: hasLoadedBoards,
    rows: boardMeasureRows,
  },
  'choices.csv': {
    columns: CHOICE_COLUMNS,
    isWanted: ({ game }) => game.mayChoose === true,
    rows: (scenario, { choices }) => choiceRows(scenario, choices),
  },
};

/** The files that an experiment's scenarios write, each with its first line. */
export function headersOf(experiment: Experiment): Record<string, string> {
  const header = (columns: readonly string[]): string => scenarioHeader(experiment.sweep, columns);
  return {
    ...forTotalsFiles(experiment, ({ columns }) => header(columns)),
    ...(experiment.output.runs && { [RUNS_FILE]: header(runColumns(experiment)) }),
    'survival.csv': header(SURVIVAL_COLUMNS),
    'population.csv': header(POPULATION_COLUMNS),
    ...(experiment.game.series?.length && { [SERIES_FILE]: header(SERIES_COLUMNS) }),
    ...(experiment.game.maps?.length && { [MAPS_FILE]: header(mapColumns(experiment)) }),
    ...(hasEffects(experiment.design) && EFFECTS_HEADERS),
    [CURVES_FILE]: '',
  };
}

/** What a finished scenario adds to every file but runs.csv. */
export function scenarioTexts(scenario: Scenario, tally: TallyWithCurves): Texts {
  const { curves, marks } = tally;
  const series = seriesPoints(scenario, curves);
  return {
    ...totalsTexts(scenario, tally),
    'survival.csv': survivalRows(scenario, tally),
    'population.csv': populationRows(scenario, tally),
    ...(curves.series && { [SERIES_FILE]: lines(scenario, seriesRows(series)) }),
    ...(marks && { [MAPS_FILE]: lines(scenario, mapRows(markedSquares(scenario, tally, marks))) }),
    [CURVES_FILE]: jsonLine({ ...curves, marks }),
    [RECORDS_FILE]: jsonLine(recordOf(scenario, tally, series)),
  };
}

/** What it adds to the `TOTALS_FILES`. */
export function totalsTexts(scenario: Scenario, tally: Tally): Texts {
  return forTotalsFiles(scenario, ({ rows }) => lines(scenario, rows(scenario, tally)));
}

function forTotalsFiles<Text>(
  settings: Experiment | Scenario,
  textOf: (file: TotalsFile) => Text,
): Record<string, Text> {
  const wanted = Object.entries(TOTALS_FILES).filter(([, { isWanted }]) => isWanted?.(settings) ?? true);
  return Object.fromEntries(wanted.map(([name, file]) => [name, textOf(file)]));
}

function lines({ number, swept }: Scenario, rows: Iterable<Cell[]>): Uint8Array {
  // As bytes at once: a string built by joining keeps all its parts, at many times the size.
  const pieces: Buffer[] = [];
  const waiting: Cell[][] = [];
  for (const row of rows) {
    waiting.push([number, ...swept, ...row]);
    if (waiting.length === ROWS_AT_A_TIME) pieces.push(Buffer.from(csvLines(waiting.splice(0))));
  }
  // A small Buffer is a view of a shared pool, all of which would be copied to the coordinator.
  return new Uint8Array(Buffer.concat([...pieces, Buffer.from(csvLines(waiting))]));
}

/** What the files take at the very least, however the games go. */
export function leastBytes(experiment: Experiment): number {
  const { output, precision, until, species, sweep } = experiment;
  const shortestCurveRows = 70 + 4 * sweep.length;
  let bytes = 0;
  if (output.runs && precision === null) {
    const runNumberDigits = String(experiment.runs).length - 1;
    bytes +=
      plannedRuns(experiment) * (2 * (runColumns(experiment).length + sweep.length) - 1 + runNumberDigits);
  }
  if (until === 'last_turn') {
    for (const { turns } of scenariosOf(experiment)) {
      bytes += (turns / output.curve_every) * species.length * shortestCurveRows;
    }
  }
  return bytes;
}
