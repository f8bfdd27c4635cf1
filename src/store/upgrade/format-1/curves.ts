// Format 1 kept its curves at single turns, and no deciding turns. Its other files and totals tell most of the rest.
import { buffer } from 'node:stream/consumers';
import { parse } from 'csv-parse/sync';
import { InputError } from '../../../input/input-error.js';
import type { Histogram } from '../../../stats/distributions.js';
import { WIN_RATE } from '../../../stats/measures.js';
import { countOf } from '../../../stats/totals.js';
import { chunksOf } from '../../checksum.js';
import { csvLines } from '../../csv.js';
import { POPULATION_COLUMNS } from '../../curves-csv.js';
import type { Results, ScenarioResult } from '../../results.js';
import { blockEnds } from '../../rows.js';
import { RECORDS_FILE, type ScenarioRecord, spansOf } from '../../scenario-record.js';
import { recordedIn } from './checks.js';

/** Undefined if the scenario's rows are out of order, as after a spreadsheet's sort. */
type MeansReader = (scenario: number) => Promise<number[] | undefined>;

/** Returns a function that gives a record of format 1 what it can of the curves that later ones have. */
export function curvesUpgrader(results: Results): (result: ScenarioResult) => Promise<ScenarioResult> {
  let reader: Promise<MeansReader | undefined> | undefined;
  return async (result) => {
    const { scenario, record } = result;
    if (record.distributions.decidingTurns) return result;
    reader ??= openPopulations(results);
    const means = await (await reader)?.(scenario.number);
    const species = record.curves.species.map((curve, index, { length }) => {
      const own = means?.slice((index * means.length) / length, ((index + 1) * means.length) / length);
      return {
        ...curve,
        spans: curve.spans ?? (own && spansOf(own.map((mean) => mean * record.totals.runs))),
      };
    });
    const decidingTurns = scenario.until === 'decided' ? duelsDecided(record) : undefined;
    return {
      scenario,
      record: {
        ...record,
        curves: { ...record.curves, species },
        distributions: { ...record.distributions, decidingTurns },
      },
    };
  };
}

/** Undefined if population.csv has been removed or changed, which never kept a folder from having its page. */
async function openPopulations({ files, experiment }: Results): Promise<MeansReader | undefined> {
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
