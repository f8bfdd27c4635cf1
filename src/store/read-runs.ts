import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { parse } from 'csv-parse';
import { parse as parseText } from 'csv-parse/sync';
import type { Runs } from '../runner/batch.js';
import { createOutcomes, type Outcomes } from '../stats/outcomes.js';
import { csvLines } from './csv.js';
import { findRows } from './find-rows.js';
import { damaged, resultsFile } from './manifest.js';
import type { Results } from './results.js';
import { RUNS_FILE, rowKey, runColumns } from './runs-csv.js';

const RUNS_AT_A_TIME = 8192;

/** Reads stretches of runs.csv back as outcomes, in any order. */
export class RunsReader {
  private constructor(
    private readonly results: Results,
    private readonly path: string,
    private readonly offsets: ReadonlyMap<number, number>,
  ) {}

  /** At most one stretch for each scenario. */
  static async open(results: Results, stretches: readonly Runs[]): Promise<RunsReader> {
    const path = resultsFile(results.folder, RUNS_FILE);
    const sorted = stretches.toSorted((a, b) => a.scenario.number - b.scenario.number);
    const offsets = await findRows(
      path,
      sorted.map(({ scenario, firstRun }) => rowKey(scenario, firstRun)),
    );
    if (offsets.length < sorted.length) throw changed(path);
    return new RunsReader(
      results,
      path,
      new Map(sorted.map(({ scenario }, index) => [scenario.number, offsets[index]])),
    );
  }

  async *read({ scenario, firstRun, runs }: Runs): AsyncGenerator<Outcomes> {
    const { experiment } = this.results;
    const [runColumn, turnsColumn] = ['run', 'turns_played'].map(
      (name) => 1 + experiment.sweep.length + runColumns(experiment).indexOf(name),
    );
    const [winnerCells] = parseText(csvLines([scenario.species.map(({ name }) => name)]));
    const file = createReadStream(this.path, {
      start: this.offsets.get(scenario.number),
      highWaterMark: 16_384,
    });
    const rows = pipeline(file, parse({ to: runs, relax_column_count: true, relax_quotes: true }), () => {});
    const species = scenario.species.length;
    let outcomes = createOutcomes(Math.min(runs, RUNS_AT_A_TIME), species);
    let done = 0;
    for await (const row of rows as AsyncIterable<string[]>) {
      const slot = done % RUNS_AT_A_TIME;
      const winner = row[turnsColumn + 1];
      outcomes.winners[slot] = winnerCells.indexOf(winner);
      const isWhole =
        row.length === turnsColumn + 2 + 2 * species && (winner === '' || outcomes.winners[slot] >= 0);
      if (!isWhole || Number(row[runColumn]) !== firstRun + done) throw changed(this.path);
      outcomes.turnsPlayed[slot] = Number(row[turnsColumn]);
      for (let index = 0; index < species; index++) {
        outcomes.finals[slot * species + index] = Number(row[turnsColumn + 2 + 2 * index]);
        outcomes.peaks[slot * species + index] = Number(row[turnsColumn + 3 + 2 * index]);
      }
      done++;
      if (slot + 1 < outcomes.runs) continue;
      yield outcomes;
      outcomes = createOutcomes(Math.min(runs - done, RUNS_AT_A_TIME), species);
    }
    if (done < runs) throw changed(this.path);
  }
}

function changed(file: string): Error {
  return damaged('has been changed since it was written', { file });
}
