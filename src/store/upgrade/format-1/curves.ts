// Format 1 kept its curves at single turns, and no deciding turns. Its other files and totals tell most of the rest.
import { buffer } from 'node:stream/consumers';
import { parse } from 'csv-parse/sync';
import type { Experiment } from '../../../experiment/experiment.js';
import { InputError } from '../../../input/input-error.js';
import type { Histogram } from '../../../stats/distributions.js';
import { WIN_RATE } from '../../../stats/measures.js';
import { countOf } from '../../../stats/totals.js';
import { chunksOf } from '../../checksum.js';
import { csvLines } from '../../csv.js';
import { POPULATION_COLUMNS } from '../../curves-csv.js';
import { blockEnds } from '../../row-scanner.js';
import { RECORDS_FILE, type ScenarioRecord, spansOf } from '../../scenario-record.js';
import { type OpenFolder, recordedIn } from './checks.js';

/** Undefined if the scenario's rows are out of order, as after a spreadsheet's sort. */
type MeansReader = (scenario: number) => Promise<number[] | undefined>;

/** Each span has only the count at its last turn, until `spansRestorer` gives it more. */
export function curvesFromFormat1(record: ScenarioRecord, { until }: Experiment): ScenarioRecord {
  const { curves, distributions } = record;
  if (distributions.decidingTurns) return record;
  const species = curves.species.map((curve) =>
    'sum' in curve ? { alive: curve.alive, spans: { mean: curve.sum as number[] } } : curve,
  );
  const decidingTurns = until === 'decided' ? duelsDecided(record) : undefined;
  return { ...record, curves: { ...curves, species }, distributions: { ...distributions, decidingTurns } };
}

/** Returns a function that gives a record whole spans, from its rows of population.csv if it lacks them. */
export function spansRestorer(
  folder: OpenFolder,
  experiment: Experiment,
): (record: ScenarioRecord) => Promise<ScenarioRecord> {
  let reader: Promise<MeansReader | undefined> | undefined;
  return async (record) => {
    if (record.curves.species.every(({ spans }) => spans.least)) return record;
    reader ??= openPopulations(folder, experiment);
    const sums = (await (await reader)?.(record.scenario))?.map((mean) => mean * record.totals.runs);
    if (!sums) return record;
    const points = sums.length / experiment.species.length;
    const species = record.curves.species.map(({ alive }, index) => ({
      alive,
      spans: spansOf(sums.slice(index * points, (index + 1) * points)),
    }));
    return { ...record, curves: { ...record.curves, species } };
  };
}

/** Undefined if population.csv has been removed or changed, which never kept a folder from having its page. */
async function openPopulations(files: OpenFolder, experiment: Experiment): Promise<MeansReader | undefined> {
  const path = await files.verified('population.csv').catch((error) => {
    if (!(error instanceof InputError)) throw error;
  });
  if (!path) return undefined;
  const recorded = await recordedIn(experiment, await files.verified(RECORDS_FILE));
  const ends = await blockEnds(path, [
    1,
    ...recorded.map(({ points }) => points * experiment.species.length),
  ]);
  const cellOf = (row: readonly string[], column: string): string =>
    row[row.length - POPULATION_COLUMNS.length + POPULATION_COLUMNS.indexOf(column)];
  const [names] = parse(csvLines([experiment.species.map(({ name }) => name)]));
  return async (scenario) => {
    const rows: string[][] = parse(await buffer(chunksOf(path, ends[scenario - 1], ends[scenario])));
    const { points } = recorded[scenario - 1];
    const isInPlace = (row: readonly string[], index: number): boolean =>
      Number(row[0]) === scenario &&
      cellOf(row, 'species') === names[Math.floor(index / points)] &&
      Math.ceil(Number(cellOf(row, 'turn')) / experiment.output.curve_every) === index % points;
    return rows.every(isInPlace) ? rows.map((row) => Number(cellOf(row, 'mean'))) : undefined;
  };
}

/**
 * Of two species, one wins when the other dies out, unless a game was lost by both. A win is put
 * at the start of its span of turns, which is exact for a chart of the spans' ends.
 */
function duelsDecided({ curves: { turns, species }, totals }: ScenarioRecord): Histogram[] | undefined {
  if (species.length !== 2) return undefined;
  const lost = species.map(({ alive }) => alive.map((runs) => totals.runs - runs));
  if (lost.some((runs, loser) => runs.at(-1) !== countOf(totals, WIN_RATE, 1 - loser))) return undefined;
  return lost
    .reverse()
    .map((runs) =>
      Object.fromEntries(
        turns.map((_, span) => [(turns[span - 1] ?? -1) + 1, runs[span] - (runs[span - 1] ?? 0)]),
      ),
    );
}
