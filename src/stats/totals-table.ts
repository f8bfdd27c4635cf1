import { estimatedFigures, type Figure, type Measure } from './measures.js';
import type { Sums } from './sums.js';
import { sumsOf, type Totals } from './totals.js';

/** Each scenario's totals, in order. An array will do. */
export interface TotalsList {
  readonly length: number;
  at(index: number): Totals | undefined;
}

/**
 * Keeps a sweep's sizes and sums, which give its rates and means. As objects, 100,000 scenarios of many species would
 * take gigabytes. So the spread, which a mean's interval needs, is kept for the measure `withSpread` alone.
 */
export class TotalsTable implements TotalsList {
  length = 0;
  private readonly figures: readonly Figure[];
  private readonly runs: Uint32Array;
  private readonly sizes: Uint32Array;
  private readonly sums: Float64Array;
  private readonly sumsWithSpread: (readonly Sums[])[] = [];

  constructor(
    measures: readonly Measure[],
    species: number,
    scenarios: number,
    private readonly withSpread?: Measure,
  ) {
    this.figures = estimatedFigures(measures, species);
    this.runs = new Uint32Array(scenarios);
    this.sizes = new Uint32Array(scenarios * this.figures.length);
    this.sums = new Float64Array(this.sizes.length);
  }

  push(totals: Totals): void {
    const first = this.length * this.figures.length;
    this.runs[this.length++] = totals.runs;
    if (this.withSpread) this.sumsWithSpread.push(totals.sums[this.withSpread.name]);
    this.figures.forEach((figure, column) => {
      const { size, sum } = sumsOf(totals, figure);
      this.sizes[first + column] = size;
      this.sums[first + column] = Number(sum);
    });
  }

  at(index: number): Totals {
    const first = index * this.figures.length;
    const sums: Record<string, Sums[]> = {};
    this.figures.forEach(({ measure, species }, column) => {
      if (species === 0) sums[measure.name] = [];
      sums[measure.name].push({ size: this.sizes[first + column], sum: this.sums[first + column] });
    });
    if (this.withSpread) sums[this.withSpread.name] = [...this.sumsWithSpread[index]];
    return { runs: this.runs[index], sums };
  }
}

export function mapTotals<Value>(list: TotalsList, read: (totals: Totals, index: number) => Value): Value[] {
  return Array.from({ length: list.length }, (_, index) => read(list.at(index) as Totals, index));
}
