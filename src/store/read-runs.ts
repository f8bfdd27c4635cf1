import { pipeline } from 'node:stream';
import { parse } from 'csv-parse';
import { createOutcomes, type Outcomes } from '../stats/outcomes.js';
import { ChangedFile, chunksOf } from './checksum.js';
import { blockEnds } from './row-scanner.js';

const RUNS_AT_A_TIME = 4096;

/** Turns a row of cells back into a run's outcome. */
export interface RowReader {
  readonly species: number;
  /** Where a row has its run's number. */
  readonly runColumn: number;
  read(row: readonly string[], outcomes: Outcomes, slot: number): void;
}

/** A runs.csv whose scenarios can be read in any order. */
export class RunsFile {
  private constructor(
    private readonly path: string,
    /** Of the header, and then of each scenario. */
    private readonly ends: readonly number[],
  ) {}

  /** `runCounts` has each scenario's. */
  static async open(path: string, runCounts: readonly number[]): Promise<RunsFile> {
    const ends = await blockEnds(path, [1, ...runCounts]);
    if (ends.length <= runCounts.length) throw new ChangedFile(path);
    return new RunsFile(path, ends);
  }

  /** Up to the end of the last scenario. */
  get bytes(): number {
    return this.ends[this.ends.length - 1];
  }

  rowsOf(scenario: number): AsyncGenerator<Buffer> {
    return chunksOf(this.path, this.ends[scenario - 1], this.ends[scenario]);
  }

  /** In pieces of one size, so that those of two files keep in step. */
  async *outcomesOf(
    scenario: number,
    firstRun: number,
    lastRun: number,
    reader: RowReader,
  ): AsyncGenerator<Outcomes> {
    const parser = parse({ from: firstRun, to: lastRun, relax_column_count: true, relax_quotes: true });
    let left = lastRun - firstRun + 1;
    let outcomes = createOutcomes(Math.min(left, RUNS_AT_A_TIME), reader.species);
    let [run, slot] = [firstRun, 0];
    for await (const row of pipeline(this.rowsOf(scenario), parser, () => {})) {
      // A spreadsheet's sort keeps the header and the totals, which are all that vouches for a file without a checksum.
      if (Number(row[reader.runColumn]) !== run++) throw new ChangedFile(this.path);
      reader.read(row, outcomes, slot++);
      if (slot < outcomes.runs) continue;
      yield outcomes;
      left -= outcomes.runs;
      [outcomes, slot] = [createOutcomes(Math.min(left, RUNS_AT_A_TIME), reader.species), 0];
    }
    if (left > 0) throw new ChangedFile(this.path);
  }
}
